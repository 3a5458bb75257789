"""Searching for a person, ticking their rows, and looking for what is left."""

import json
import re
from html import unescape
from urllib.parse import urlencode

from django.db import connection
from django_q.models import OrmQ, Task

from tests.support.playing import get, post
from trivia.rules.text import fold

PEOPLE = "/admin/people/"


def search(admin, typed):
    return get(admin, f"{PEOPLE}?{urlencode({'q': typed})}")


def rows(page):
    """The text of each row, by what its box sends."""
    parts = re.split(r'<input type="checkbox" name="record" value="(.*?)".*?>', page.html)
    texts = (" ".join(unescape(re.sub(r"<.*?>", " ", each)).split()) for each in parts[2::2])
    return dict(zip(parts[1::2], texts, strict=True))


def listed(page):
    """Each row's name and kind."""
    found = re.findall(r'<label for="(\w+)-\d.*?<bdi>(.*?)</bdi>', page.html)
    return [(unescape(name), kind) for kind, name in found]


def ticks(page, but="\0"):
    return [token for token, text in rows(page).items() if but not in text]


def ask_to_erase(page, ticked):
    return page.press("Erase…", record=ticked)


def confirm(asked):
    ticked = re.findall(r'name="record" value="(.*?)"', asked.html)
    return post(asked.client, asked.url, **asked.button("Yes, erase").data | {"record": ticked})


def erase(admin, typed):
    page = search(admin, typed)
    return confirm(ask_to_erase(page, ticks(page)))


def export(page, ticked):
    response = page.client.post(page.url, page.button("Export").data | {"record": ticked})
    assert response["Content-Disposition"].startswith("attachment")
    return json.loads(response.getvalue())


def tables_with(word):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            if fold(word) in fold(repr(cursor.fetchall())):
                found.add(table)
    # A task's arguments are stored encoded.
    tasks = [each.task for each in OrmQ.objects.all()], list(Task.objects.values_list("args"))
    return found | ({"tasks"} if fold(word) in fold(repr(tasks)) else set())
