"""Counting the queries that pages and moves take."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return [query["sql"] for query in queries]


def query_counts(client, urls):
    return [len(queries_of(client, url)) for url in urls]


class QueryCounts(dict):
    """How many queries each named action took."""

    def count(self, name, action, *args):
        with CaptureQueriesContext(connection) as queries:
            page = action(*args)
        assert page.status == 200
        self[name] = len(queries)
        return page
