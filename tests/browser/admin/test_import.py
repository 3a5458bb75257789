import re

import pytest

from tests.factories import UserFactory
from tests.support.question_files import EXCEL_CSV


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_a_host_imports_a_file_from_excel_and_plays_it(open_tab, questions, screen):
    tab = open_tab("/admin/trivia/question/", screen=screen, user=UserFactory(is_staff=True))
    tab.follow("Import")
    file = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": EXCEL_CSV}
    tab.page.get_by_label("File:").set_input_files(file)
    tab.press("Preview")
    assert "2 questions read, 1 skipped." in tab.text
    assert "Où est la tour Eiffel ? Right: Right Paris" in tab.text
    assert re.search(r"Skipped (Row|Line) 3: \w.* Quelle rivière", tab.text)
    tab.page.get_by_text("Correct how it was read").click()
    tab.check()

    tab.fill(category="La France")
    tab.press("Import")
    assert "Imported 2, duplicates 0, skipped 1." in tab.text

    tab.visit("/trivia/?rounds=2")
    tab.page.get_by_label("Category").select_option("La France")
    tab.press("Start")
    for _ in range(2):
        tab.press(re.compile(r"^Right (Paris|crème)"))
    assert "Game over 10 of 10 points" in tab.text
