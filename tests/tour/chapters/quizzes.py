"""Writing, importing, sharing and printing a quiz."""

import re

from tests.support.playing import get, post
from tests.tour import content
from tests.tour.touring import follow, go, press, submit
from trivia.rules.kinds import KINDS


def visit(tour):
    host, colleague = tour.visitor(content.HOST), tour.visitor(content.COLLEAGUE)
    tour.see("list-empty", get(colleague, "/quizzes/"))
    quiz = content.quiz_of(host.user, content.EVERY_KIND)
    editor = get(host, quiz.get_absolute_url())
    submit(editor, **content.with_picture())
    editor = tour.see("editor", editor.reload())
    for kind in KINDS:
        question = quiz.questions.filter(kind=kind).first()
        tour.see(f"edit-{kind}", go(editor, f"questions/{question.pk}/"))
    tour.see("question-refused", submit(go(editor, f"questions/{question.pk}/"), text=""))
    tour.see("offer", go(editor, f"questions/{quiz.questions.first().pk}/offer/"))
    tour.see("unsaved", post(tour.visitor(), editor.url, text=content.HINT))
    press(editor, "move")
    tour.see("preview", go(editor, "preview/"))
    tour.see("bank", go(editor, "bank/"))
    post(host, f"{editor.url}bank/chosen/", go_to_page=1)
    tour.see("rename", go(editor, "rename/"))
    tour.see("delete", go(editor, "delete/"))
    submit(tour.see("folder", go(editor, "folder/")), folder=content.FOLDER)
    page = tour.see("import", go(editor, "import/"))
    tour.see("import-preview", submit(page, file=content.upload(content.SHEET)))
    tour.see("print", go(editor, "print/"))
    for sheet in ("a", "key-a", "pub"):
        tour.see(f"paper-{sheet}", go(editor, f"print/?sheet={sheet}"), paper=True)
    page = tour.see("share", press(go(editor, "share/"), "link"))
    tour.see("out-of-reach", host.get(page.url, headers={"Host": "localhost"}))
    tour.see("shared", get(colleague, re.search(r'/quizzes/shared/[^"]+', page.html)[0]))
    tour.see("co-owners", submit(go(editor, "co-owners/"), name=content.COLLEAGUE))
    host.get(f"{editor.url}export.csv")
    post(host, f"{editor.url}copy/", ticket=editor.fields["ticket"])
    tour.see("list", follow(editor, "/quizzes/$"))
