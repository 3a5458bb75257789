"""A section's heading stays at its top, whatever happens to its first question."""

import pytest

from tests.support.playing import get, post
from tests.views.quizzes.making import new_quiz
from trivia.models import QuizQuestion


def layout():
    return " ".join(q.section + q.text[-2] for q in QuizQuestion.objects.all())


@pytest.fixture
def editor(owner):
    editor = new_quiz(owner, 5)
    for position, heading in ((1, "A"), (3, "B"), (5, "C")):
        QuizQuestion.objects.filter(position=position).update(section=heading)
    return editor.reload()


@pytest.mark.parametrize(
    ("label", "row", "expected"),
    [
        ("Remove", 0, "A2 B3 4 C5"),
        ("Remove", 1, "A1 B3 4 C5"),
        ("Remove", 4, "A1 2 B3 4"),
        ("↑", 0, "A1 2 B3 4 C5"),
        ("↓", 0, "A2 1 B3 4 C5"),
        ("↑", 1, "A2 1 B3 4 C5"),
        ("↓", 1, "A1 B3 2 4 C5"),
        ("↑", 2, "A1 3 2 B4 C5"),
        ("↑", 4, "A1 2 B3 C5 4"),
        ("↓", 4, "A1 2 B3 4 C5"),
    ],
)
def test_a_button_pressed_twice_loses_no_heading(owner, editor, label, row, expected):
    button = [each for each in editor.buttons if each.label == label][row]
    for _ in range(2):
        post(owner, button.action, **button.data)
        assert layout() == expected


def test_an_open_form_does_not_silently_erase_a_heading_it_has_not_seen(owner, editor):
    first, second = QuizQuestion.objects.all()[:2]
    form = get(owner, f"{editor.url}questions/{second.pk}/")
    post(owner, f"{editor.url}rows/", remove=f"{first.pk}:1")
    assert "Another tab changed" in form.press("Save")
    assert layout() == "A2 B3 4 C5"
