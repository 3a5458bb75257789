"""The admin: each list with its first row, and the site's own pages."""

import re

from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from tests.support.playing import get, post
from tests.tour import content
from tests.tour.touring import go, press, submit
from trivia.models import Question


def visit(tour):
    staff = tour.visitor(content.ADMIN)
    home = tour.see("home", get(staff, "/admin/"))
    # The other apps' pages are their libraries' own, and so are their translations.
    for model in filter(admin.site.is_registered, apps.get_app_config("trivia").get_models()):
        name = f"admin:trivia_{model._meta.model_name}"
        page = tour.see(model._meta.model_name, get(staff, reverse(f"{name}_changelist")))
        if rows := [href for _label, href in page.links if re.match(rf"{page.url}\d+/", href)]:
            tour.see(f"{model._meta.model_name}-row", get(staff, rows[0]))
    tour.see("status", go(home, "status/"))
    tour.see("privacy", go(home, "privacy/"))
    found = tour.see("people", go(home, f"people/?q={content.PLAYER}"))
    records = [each.partition('"')[0] for each in found.html.split('name="record" value="')[1:]]
    tour.see("people-erase", submit(found, record=records))
    questions = reverse("admin:trivia_question_changelist")
    chosen = {"_selected_action": Question.objects.values_list("pk", flat=True)[:2]}
    tour.see("confirm", post(staff, questions, action="delete_selected", **chosen))
    tour.see("opentdb", get(staff, reverse("admin:trivia_question_opentdb")))
    page = tour.see("import", get(staff, reverse("admin:trivia_question_import")))
    page = tour.see("import-preview", submit(page, file=content.upload(content.SHEET)))
    tour.see("imported", press(page, "step", "import"))
    page = get(staff, reverse("admin:trivia_hangmanword_import"))
    words = content.upload(content.WORD_LIST, "words.txt")
    tour.see("import-words", submit(page, file=words, category=content.FOLDER))
