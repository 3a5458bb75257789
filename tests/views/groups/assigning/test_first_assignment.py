"""The shortest ways from a file and a class list to an assignment."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.playing import get
from tests.views.groups.making import make_group
from tests.views.quizzes.making import new_quiz
from trivia.models import Assignment, Quiz


def import_new_quiz(owner, **typed):
    file = SimpleUploadedFile("Cells_test.txt", b"1. Which holds DNA?\na) Wall\n*b) Nucleus\n")
    upload = get(owner, "/quizzes/").press("Import a file", **typed)
    return upload.press("Preview", file=file).press("Import")


def test_a_file_and_a_class_list_become_an_assignment_for_the_class(owner):
    groups = import_new_quiz(owner).follow("Assign").follow("New group")
    manage = groups.press("New group", title="8B", names="Ann\nBo").press("Assign")
    assert "Cells test (8B)" in manage.heading
    assert "0 of 2 handed in" in manage
    assert manage.follow("Print cards").heading == "Cards"
    assert manage.follow("Gradebook").heading == "Gradebook"


def test_a_typed_title_is_not_replaced_by_the_name_of_the_file(owner):
    assert import_new_quiz(owner, title="Biology").heading == "Biology"


def test_assigning_from_a_group_keeps_that_group_through_a_search_and_a_folder(owner):
    new_quiz(owner, 1).follow("Folder").press("Save", folder="Autumn")
    make_group(owner.user, "Cy", title="7A")
    group = make_group(owner.user, "Ann")
    quizzes = get(owner, group.get_absolute_url()).follow("Assign a quiz")
    assert "Pick the quiz to assign to 7B." in quizzes
    assert get(owner, f"{quizzes.url}&q=").fields["group"] == group.key
    quizzes.follow("Autumn").follow("All").follow("Tonight").press("Assign")
    assert Assignment.objects.get().group == group


def test_a_strangers_group_is_ignored(owner, stranger):
    editor, theirs = new_quiz(owner, 1), make_group(stranger.user, "Ann", title="Secret class")
    assert "Secret class" not in get(owner, f"/quizzes/?group={theirs.key}")
    get(owner, f"{editor.url}assign/?group={theirs.key}").press("Assign")
    assert Assignment.objects.get().group is None


@pytest.mark.parametrize("key", ["theirs", "not/a key"])
def test_a_new_group_opens_if_the_quiz_to_return_to_is_not_yours(owner, stranger, key):
    Quiz.objects.create(owner=stranger.user, title="Theirs", key="theirs")
    assert get(owner, f"/groups/?quiz={key}").press("New group", title="8B").heading == "8B"


def test_the_options_stay_folded_when_another_field_is_refused(owner):
    form = new_quiz(owner, 1).follow("Assign")
    assert '<details class="mb-3">' in form.press("Assign", closes_at="2001-01-01T10:00").html
    assert '<details class="mb-3" open>' in form.press("Assign", time_zone="Nowhere").html
