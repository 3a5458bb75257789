"""Whether the site is working: for /healthz and the admin's status page."""
