"""How requests reach Django: threads, queues, proxies, and the reply during an outage."""
