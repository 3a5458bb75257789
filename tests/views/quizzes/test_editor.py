import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.playing import get, post
from tests.views.quizzes.making import new_quiz, picture, texts, typed
from trivia.models import Quiz, QuizQuestion
from trivia.rules import quizzes as rules


def row_button(editor, label, row):
    button = [each for each in editor.buttons if each.label == label][row]
    return post(editor.client, button.action, **button.data)


def send_all(page, label, **fields):
    """With the fields that stand after the button too."""
    return page.press(label, **page.fields | fields)


def test_choices_keep_the_authors_order_and_gaps_close(owner):
    extras = {"choice4": "d", "choice6": "f", "clue1": "Hint", "seconds": 30, "section": "Music"}
    editor = new_quiz(owner).press("Add question", **typed("<b>Bold</b>?", right=4, **extras))
    assert "Music 30 s <b>Bold</b>? Wrong one Right one d (right answer) f" in editor
    fields = editor.follow("Edit").fields
    assert (fields["choice3"], fields["right"], fields["clue1"]) == ("d", "3", "Hint")


@pytest.mark.parametrize("truth", ["True", "False"])
def test_true_or_false_takes_one_tap(owner, truth):
    assert f"{truth} (right answer)" in new_quiz(owner).press(truth, text="Snow is hot.")


def test_true_or_false_does_not_discard_typed_choices(owner):
    page = new_quiz(owner).press("True", **typed())
    assert "Empty the choices first" in page
    assert (page.fields["choice2"], texts()) == ("Right one", [])
    form = page.press("True", choice1="", choice2="").follow("Edit")
    assert "False (right answer)" in form.press("False")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"choice1": ""}, "at least two choices"),
        ({"choice3": "Right one"}, "repeats another choice"),
        ({"choice3": "x" * 999}, "at most"),
        ({"right": ""}, "Mark which"),
        ({"right": 5}, "marked as right, but is empty"),
        ({"value": "1e"}, "Give a whole number from 1 to 1000"),
        ({"seconds": 241}, "240"),
    ],
)
def test_a_refused_question_keeps_all_that_was_typed(owner, fields, reason):
    sent = typed(clue2="A hint", explanation="Because") | fields
    page = new_quiz(owner).press("Add question", **sent)
    assert reason in page
    assert {name: page.fields.get(name, "") for name in sent} == {
        name: str(value) for name, value in sent.items()
    }
    assert texts() == []


def test_a_refused_picture_keeps_all_that_was_typed(owner):
    bad = SimpleUploadedFile("a.png", b"words")
    page = new_quiz(owner).press("Add question", **typed(picture=bad, picture_alt="Flag"))
    assert texts() == []
    assert "Choose the picture again" not in page
    assert 'alt="Flag"' in send_all(page, "Add question", picture=picture()).html
    assert texts() == ["Typed?"]


def test_a_script_gets_only_the_row_or_the_errors(owner):
    url, headers = new_quiz(owner, 1).url, {"Accept": "application/json"}
    assert owner.post(url, typed(), headers=headers).json()["rows"].count("<li") == 1
    refused = owner.post(url, typed("", picture=picture(), picture_alt="Flag"), headers=headers)
    assert list(refused.json()["errors"]) == ["text"]


def test_an_old_form_with_other_choices_is_not_taken_for_a_repeat(owner):
    editor = new_quiz(owner)
    for other in ("Wrong one", "Wrong one", "Wrong two"):
        editor.press("Add question", **typed(choice1=other))
    assert len(texts()) == 2


@pytest.mark.parametrize(
    ("label", "row", "order"),
    [("↑", 0, "123"), ("↑", 2, "132"), ("↓", 0, "213"), ("↓", 2, "123"), ("Remove", 1, "13")],
)
def test_a_rows_button_pressed_twice_acts_once(owner, label, row, order):
    editor = new_quiz(owner, 3)
    for _ in range(2):
        assert row_button(editor, label, row).status == 200
    assert texts() == [f"Secret {n}?" for n in order]


def test_a_row_of_another_quiz_is_out_of_reach(owner, stranger):
    theirs, own = new_quiz(stranger, 2), new_quiz(owner)
    for label in ("↓", "Remove"):
        data = next(each.data for each in theirs.buttons if each.label == label)
        post(owner, f"{own.url}rows/", **data)
    assert "Secret" not in get(owner, theirs.link("Edit").replace(theirs.url, own.url))
    assert "not one of the editor's buttons" in post(owner, f"{own.url}rows/", move="x")
    assert texts() == ["Secret 1?", "Secret 2?"]


def test_two_tabs_both_add(owner):
    first = new_quiz(owner)
    second = first.reload()
    first.press("Add question", **typed("One?"))
    second.press("Add question", **typed("Two?"))
    assert texts() == ["One?", "Two?"]


def test_a_tab_is_told_before_it_replaces_or_removes_anothers_edit(owner):
    editor = new_quiz(owner, 1)
    form = editor.follow("Edit")
    for _ in range(2):
        assert "Another tab" not in form.press("Save", text="First?")
    assert "so it was kept" in editor.press("Remove")
    told = form.press("Save", text="Second?")
    assert "Another tab changed this question to “First?”" in told
    assert texts() == ["First?"]
    told.press("Save")
    assert texts() == ["Second?"]


def test_an_edit_of_a_question_that_another_tab_removed_is_kept(owner):
    editor = new_quiz(owner, 2)
    form = editor.follow("Edit")
    row_button(editor, "Remove", 0)
    assert "removed in another tab" in row_button(editor, "↓", 0)
    page = form.press("Save", text="Edited?", picture_alt="Flag")
    assert "Another tab had removed it" in page
    assert "Its picture went with it" in page
    assert texts() == ["Secret 2?", "Edited?"]


def test_a_tab_is_told_before_it_replaces_anothers_title(owner):
    form = new_quiz(owner).follow("Rename")
    form.press("Save", title="One")
    told = form.press("Save", title="Two")
    assert "renamed it to “One”" in told
    assert told.press("Save").heading == "Two"


def test_a_quiz_that_another_tab_deleted_takes_no_question(owner):
    editor = new_quiz(owner)
    editor.follow("Delete").press("Delete quiz")
    assert editor.press("Add question", **typed()).status == 404


def test_the_limit_on_questions_is_named_wherever_they_come_from(owner, questions):
    editor = new_quiz(owner, 500)
    bank = editor.follow("From the bank")
    refusals = [
        editor.press("Add question", **typed()),
        bank.press("Add random questions"),
        bank.press("Add selected", question=questions[0].pk),
        editor.follow("Import").press("Preview", text="Q? {=a ~b}").press("Import"),
    ]
    assert all("A quiz holds 500 questions" in page for page in refusals)
    assert refusals[0].fields["text"] == "Typed?"
    assert len(texts()) == 500


def test_the_limit_on_quizzes_is_named(owner):
    Quiz.objects.bulk_create(Quiz(owner=owner.user, title="Old") for _ in range(199))
    assert "You can keep 200 quizzes" in new_quiz(owner).press("Copy")
    page = get(owner, "/quizzes/").press("New quiz", title="More")
    assert "You can keep 200 quizzes" in page
    assert (page.fields["title"], Quiz.objects.count()) == ("More", 200)


def test_the_limit_on_pictures_spans_quizzes_and_is_named(owner):
    first = new_quiz(owner, 1)
    QuizQuestion.objects.update(picture_bytes=rules.MAX_PICTURE_MEGABYTES * 2**20)
    page = new_quiz(owner).press("Add question", **typed(picture=picture(), picture_alt="Flag"))
    assert "200 MB of pictures" in page
    assert "Choose the picture again" in page
    first.press("Remove")
    assert 'alt="Flag"' in send_all(page, "Add question", picture=picture()).html


def test_a_picture_outlasts_an_edit_and_a_copy_and_can_be_removed(owner):
    editor = new_quiz(owner).press("Add question", **typed(picture=picture(), picture_alt="Flag"))
    copy = send_all(editor.follow("Edit"), "Save", text="Edited?").press("Copy")
    form = editor.follow("Edit")
    assert 'alt="Flag"' in form.html
    assert 'alt="Flag"' not in send_all(form, "Save", remove_picture="on").html
    assert (copy.heading, 'alt="Flag"' in copy.reload().html) == ("Copy of Tonight", True)
    assert owner.get(QuizQuestion.objects.latest("pk").picture.url).status_code == 200


def test_the_preview_judges_and_stores_nothing(owner):
    assert "no questions yet" in new_quiz(owner).follow("Preview")
    page = new_quiz(owner, 2).follow("Preview").follow("Next")
    assert "Preview: 2 of 2" in page
    assert "Because 2" not in page
    assert "Because 2" in get(owner, f"{page.url}&choice=0")
    assert get(owner, f"{page.url}99&choice=9").status == 200
    assert not owner.user.games.exists()


def test_a_value_is_shown_and_changed_and_kept_when_not_sent(owner):
    editor = new_quiz(owner).press("Add question", **typed())
    assert QuizQuestion.objects.get().value == 5
    assert "5 points" not in editor
    assert "<details open" not in editor.follow("Edit").html
    assert "2 points Typed?" in editor.follow("Edit").press("Save", value=2)
    assert editor.follow("Edit").fields["value"] == "2"
    assert "2 points Again?" in editor.follow("Edit").press("Save", text="Again?")
    for refused in (0, 1001, "x"):
        assert editor.follow("Edit").press("Save", value=refused).heading == "Edit question"
    editor.follow("Edit").press("Save", value="")
    assert QuizQuestion.objects.get().value == 5


def test_a_choice_that_names_others_is_warned_of_until_it_is_written_out(owner):
    editor = new_quiz(owner).press("Add question", **typed(choice3="Both 1 and 2"))
    assert "Choices are shuffled, so if “Both 1 and 2” names other choices" in editor
    assert "shuffled" not in editor.follow("Edit").press("Save", choice3="Both of them")


def test_a_quiz_leads_to_its_owners_assignments(owner):
    editor = new_quiz(owner, 1)
    editor.follow("Assign").press("Assign")
    assert "Tonight" in editor.follow("My rooms and assignments")


def test_a_question_sent_after_the_session_ended_is_shown_again(owner):
    editor = new_quiz(owner, 1)
    forms = {"Add question": editor, "Save": editor.follow("Edit")}
    owner.logout()
    for label, form in forms.items():
        page = form.press(label, **typed("<b>Long?", explanation="Because"))
        assert (page.status, page.heading) == (404, "Not saved")
        assert "Question: <b>Long? Choice 1: Wrong one Choice 2: Right one" in page
        assert "Explanation: Because" in page
    assert texts() == ["Secret 1?"]
