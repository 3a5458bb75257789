from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from tests.admin.pages import act
from tests.factories import UserFactory
from tests.support.queries import queries_of
from tests.support.racing import press_at_once
from trivia.models import Round, StopScore, Submission, Suggestion, ValidAnswer, WordCategory
from trivia.services.stop import play, playable, suggestions, words

CATEGORIES = "/admin/trivia/wordcategory/"
ANSWERS = "/admin/trivia/validanswer/"
SUGGESTIONS = "/admin/trivia/suggestion/"
SUBMISSIONS = "/admin/trivia/submission/"
ROUNDS = "/admin/trivia/round/"
SCORES = "/admin/trivia/stopscore/"


@pytest.fixture
def animal(db):
    category = words.category_named("Animal")
    words.add(category, [words.Answer(["Cat"]), words.Answer(["Cougar", "Catamount"])])
    return category


def played(user, category, word):
    round = play.start(user, timezone.now())
    play.submit(user, round.key, timezone.now(), {category.pk: word})
    return round.submissions.get()


def score_of(user):
    return StopScore.objects.get(user=user).score


def answer(text):
    return ValidAnswer.objects.get(text=text)


def test_a_category_shows_what_it_lacks_and_warns_if_it_stops_play(staff, animal):
    page = staff.post(f"{CATEGORIES}add/", {"name": "Car", "is_active": "on"}, follow=True)
    assertContains(page, "No round can start")
    assertContains(page, "A B D E")
    staff.post(f"{CATEGORIES}{WordCategory.objects.last().pk}/change/", {"name": "Car"})
    assert playable.letters() == ["c"]
    assertContains(staff.get(CATEGORIES), "A B C D")
    assertContains(staff.post(f"{CATEGORIES}add/", {"name": "CAR"}), "of that name already")


def test_every_change_that_leaves_no_letter_says_so(staff, animal, tmp_path, capsys):
    page = staff.post(f"{ANSWERS}import/", {"category": "Car", "text": "Audi\nBMW"}, follow=True)
    assertContains(page, '<li class="warning">No round can start')
    (tmp_path / "cars.txt").write_text("Fiat")
    call_command("import_words", tmp_path / "cars.txt", category="Car")
    assert "No round can start" in capsys.readouterr().out

    page = staff.post(f"{ANSWERS}{answer('BMW').pk}/change/", {"text": "Cadillac"}, follow=True)
    assertNotContains(page, "No round can start")
    page = act(staff, ANSWERS, "delete_selected", [answer("Cadillac")], post="yes")
    assertContains(page, "No round can start", count=1)
    page = staff.post(f"{ANSWERS}{answer('Audi').pk}/change/", {"text": "Opel"}, follow=True)
    assertContains(page, "No round can start")


def test_a_played_category_is_deactivated_and_another_deleted(staff, animal):
    played(staff.user, animal, "Cat")
    car = words.category_named("Car")
    page = act(staff, CATEGORIES, "delete_selected", [animal, car], post="yes")
    assertContains(page, "deactivated, not deleted")
    assert list(WordCategory.objects.values_list("name", "is_active")) == [("Animal", False)]
    assert playable.examples() == {}


def test_adding_answers(staff, animal):
    def add(text, main=""):
        data = {"category": animal.pk, "text": text, "other_name_for": main}
        return staff.post(f"{ANSWERS}add/", data, follow=True)

    assertContains(add("cats"), "accepted there already, as “Cat”")
    assertContains(add("..."), "at least one letter")
    assertContains(add("Puma", "Lion"), "“Lion” is not listed")
    add("Puma", "catamount")
    assert answer("Puma").main_key == "cougar"
    assertContains(staff.get(f"{ANSWERS}{answer('Puma').pk}/change/"), 'value="Cougar"')
    assert playable.letters() == ["c", "p"]


def test_renaming_or_deleting_a_main_name_keeps_its_answer_one_word(staff, animal):
    assert played(staff.user, animal, "Cougar").points == 15
    staff.post(f"{ANSWERS}{answer('Cougar').pk}/change/", {"text": "Puma"})
    assert answer("Catamount").main_key == "puma"
    assert playable.letters() == ["c", "p"]
    staff.post(f"{ANSWERS}{answer('Puma').pk}/delete/", {"post": "yes"})
    assert playable.letters() == ["c"]
    assert played(staff.user, animal, "Catamount").points == 10


def test_only_staff_import(staff, owner, animal):
    data = {"category": "animal", "text": "Emu\nCats"}
    assert "login" in owner.post(f"{ANSWERS}import/", data).url
    assertContains(staff.post(f"{ANSWERS}import/", data, follow=True), "Imported 1, duplicates 1")


def test_approving_twice_pays_once(staff, owner, animal):
    row = suggestions.suggest(owner.user, category=animal, word="Quokka")
    assertContains(act(staff, SUGGESTIONS, "approve", [row]), 'name="feedback"')
    page = act(staff, SUGGESTIONS, "approve", [row], post="yes", feedback="Thanks")
    assertContains(page, "Approved 1 suggestion.")
    assertNotContains(staff.get(SUGGESTIONS), f"{SUGGESTIONS}{row.pk}/")
    everything, url = f"{SUGGESTIONS}?status=all", f"{SUGGESTIONS}{row.pk}/change/"
    for action in ("approve", "reject"):
        assertContains(act(staff, everything, action, [row], post="yes"), "decided already")
    assert staff.post(url, {"decision": "approved"}).status_code == 302
    assertContains(staff.post(url, {"decision": "rejected"}), "An approval is final")
    assert score_of(owner.user) == 10
    assert Suggestion.objects.values_list("status", "feedback").get() == ("approved", "Thanks")
    assert "q" in playable.letters()


def test_approving_at_once_pays_once(transactional_db, staff, owner, animal):
    row = suggestions.suggest(owner.user, category=animal, word="Quokka")
    button = SimpleNamespace(action=f"{SUGGESTIONS}{row.pk}/change/", data={"decision": "approved"})
    assert {reply.status_code for reply in press_at_once(staff, button, 6)} == {302}
    assert score_of(owner.user) == 10
    assert animal.answers.filter(key="quokka").count() == 1


def test_rejecting_in_bulk_gives_feedback_and_no_points(staff, owner, animal):
    rows = [suggestions.suggest(owner.user, category=animal, word=w) for w in ("Table", "Sofa")]
    page = act(staff, SUGGESTIONS, "reject", rows, post="yes", feedback="x" * 301)
    assertContains(page, "at most 300")
    act(staff, SUGGESTIONS, "reject", rows, post="yes", feedback="Furniture")
    assert set(Suggestion.objects.values_list("status", "feedback")) == {("rejected", "Furniture")}
    assert not StopScore.objects.exists()


def test_overruling_moves_the_round_and_the_cumulative_score(staff, owner, animal):
    played(owner.user, animal, "Cat")
    row = played(owner.user, animal, "Caracal")
    assert list(staff.get(SUBMISSIONS, {"verdict": "unknown"}).context["cl"].result_list) == [row]
    for _ in range(2):
        act(staff, SUBMISSIONS, "mark_valid", [row])
        assert (Round.objects.get(pk=row.round_id).score, score_of(owner.user)) == (15, 30)
    staff.post(f"{SUBMISSIONS}{row.pk}/change/", {"decision": "invalid"})
    assert (Round.objects.get(pk=row.round_id).score, score_of(owner.user)) == (0, 15)


def test_a_running_round_is_not_up_for_review(staff, owner, animal):
    round = play.start(owner.user, timezone.now())
    play.check(owner.user, round.key, timezone.now(), {animal.pk: "Caracal"})
    for url in (SUBMISSIONS, f"{ROUNDS}{round.pk}/change/"):
        assertNotContains(staff.get(url), "Caracal")


def test_every_page_opens_and_play_is_read_only(staff, owner, animal):
    played(owner.user, animal, "Cat")
    suggestions.suggest(owner.user, category=animal, word="Quokka")
    for model in (WordCategory, ValidAnswer, Suggestion, Submission, Round, StopScore):
        url = f"/admin/trivia/{model._meta.model_name}/"
        detail = f"{url}{model.objects.last().pk}/change/"
        assert staff.get(url, {"q": "owner"}).status_code == staff.get(detail).status_code == 200
        if model in {Round, StopScore}:
            assert staff.post(detail).status_code == 403


@pytest.mark.parametrize("url", [ANSWERS, SUGGESTIONS, SUBMISSIONS, ROUNDS, SCORES])
def test_a_list_has_no_query_for_each_row(staff, animal, url):
    counts = []
    for word in ("Civet", "Coati"):
        user = UserFactory()
        played(user, animal, word)
        suggestions.suggest(user, category=animal, word=word)
        words.add(animal, [words.Answer([f"Common {word}"])])
        counts.append(len(queries_of(staff, url)))
    assert counts[0] == counts[1]
