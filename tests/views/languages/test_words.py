"""Hangman and Stop! on word lists in other languages."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from tests.factories import QuestionFactory
from tests.support.playing import get, post
from tests.support.words import LISTS, add_answers, add_hangman_word, fields
from tests.views.languages.speaking import speaking
from trivia.models import HangmanGame, HangmanWord, Round, Submission, ValidAnswer, WordCategory
from trivia.rules import stop
from trivia.rules.stop import together
from trivia.services.stop import playable
from trivia.services.transfer import word_import

pytestmark = pytest.mark.django_db

GERMAN = {
    "Tier": "Affe Bär Dachs Esel Hund",
    "Stadt": "Aachen Bonn Dresden Essen Hamburg",
    "Speise": "Apfel Brot Dattel Ei Eis Honig",
}
ARABIC = {
    "حيوان": "أسد بطة جمل حصان دب",
    "بلد": "ألمانيا البحرين الجزائر الحبشة الدنمارك",
    "طعام": "أرز بصل جبن حليب دجاج",
}


def import_lists(lists, language):
    return [
        word_import.into_stop(text.replace(" ", "\n"), name, language=language)
        for name, text in lists.items()
    ]


def categories_asked(language):
    post(speaking(language), "/stop/")
    return [each.category.name for each in Round.objects.latest("pk").submissions.order_by("pk")]


def test_a_round_of_stop_has_one_languages_categories():
    english = dict.fromkeys(LISTS, ("Ant", "Bee", "Cat", "Dog", "Eel"))
    add_answers(**english)
    first, *_ = import_lists({"Tier": GERMAN["Tier"]}, "de")
    assert "Rounds in this language start once" in first.notes[-1]
    assert categories_asked("en") == list(LISTS)

    import_lists(GERMAN, "de")
    assert categories_asked("de") == list(GERMAN)
    assert categories_asked("en") == categories_asked("fr") == list(LISTS)


@pytest.mark.parametrize(
    ("language", "lists", "letter", "typed", "verdicts"),
    [
        ("de", GERMAN, "H", ("der Hund", "Hamburgs", "die Birne"), "valid unknown wrong_letter"),
        ("de", GERMAN, "D", ("der Esel", "Dresden", "die Dattel"), "wrong_letter valid valid"),
        ("ar", ARABIC, "\u0627", ("الاسد", "المانيا", "ارز"), "valid valid valid"),
        ("ar", ARABIC, "ب", ("بطه", "بحرين", "البرتقال"), "valid valid unknown"),
    ],
)
def test_stop_reads_a_word_in_its_categorys_language(language, lists, letter, typed, verdicts):
    import_lists(lists, language)
    page = post(speaking(language), "/stop/")
    assert letter.lower() in playable.lists_for_round(language).letters
    Round.objects.update(letter=letter)
    post(
        speaking("en", page.client),
        f"{page.url}check/",
        **fields(**dict(zip(lists, typed, strict=True))),
    )
    assert [each.verdict for each in Submission.objects.order_by("pk")] == verdicts.split()


def test_german_umlauts_can_be_spelt_out():
    listed = {stop.key(word) for word in ("Österreich", "Israel")}
    typed = ("Oesterreich", "Israel", "Isral")
    assert [stop.match(word, listed, "de") for word in typed] == ["osterreich", "israel", ""]
    assert stop.match("Oesterreich", listed, "en") == ""


def test_german_has_no_english_plurals():
    import_lists(GERMAN, "de")
    assert ValidAnswer.objects.filter(main_key__in=["ei", "eis"]).count() == 2


def test_an_unknown_word_is_one_word_with_or_without_its_article():
    sheets = [together.judge("H", [text], [None], "de") for text in ("der Hase", "Hase")]
    assert [sheet[0].verdict for sheet in sheets] == ["unknown", "unknown"]
    one, other = together.identities(sheets)
    assert one == other


@pytest.mark.parametrize("options", [(), ("--hangman",)])
def test_an_import_keeps_a_categorys_language(tmp_path, options):
    (path := tmp_path / "words.txt").write_text("Tennis\n")
    call_command("import_words", path, "--category", "Sport", "--language", "en", *options)
    with pytest.raises(CommandError, match="is English, not Deutsch"):
        call_command("import_words", path, "--category", "sport", "--language", "de", *options)
    call_command("import_words", path, "--category", "Sports", "--language", "fr", *options)
    stored = (HangmanWord if options else WordCategory).objects.order_by("pk")
    assert [each.language for each in stored] == ["en", "fr"]


def test_hangman_prefers_the_players_language_and_has_its_keys(staff):
    add_hangman_word()
    form = get(speaking("ar", staff), "/admin/trivia/hangmanword/import/")
    text = "\n".join(f"مدرسـة {letter}" for letter in "أبتثجحخدذر")
    post(staff, form.url, **form.fields | {"category": "مدرسة", "text": text})

    page = post(staff, "/hangman/", attempts=6)
    for letter in set(HangmanGame.objects.get().word) - {" "}:
        last = page.press(letter)
    assert HangmanGame.objects.get().gallows.is_won
    assert "Q" not in [button.label for button in page.buttons]
    assert 'class="mystery" dir="rtl"' in last.html

    post(speaking("en"), "/hangman/", attempts=6)
    assert HangmanGame.objects.latest("pk").word == "quartz"


def test_a_german_word_needs_only_the_usual_keys():
    word_import.into_hangman("Größe", "Wörter", language="de")
    page = post(speaking("de"), "/hangman/", attempts=6)
    for letter in "GROSE":
        page.press(letter)
    assert HangmanGame.objects.get().gallows.is_won


def test_a_hangman_category_has_one_language(staff):
    word_import.into_hangman("Hund\nKatze", "Tiere", language="de")
    post(staff, "/admin/trivia/hangmanword/add/", text="Maus", category="Tiere", difficulty="easy")
    assert [each.language for each in HangmanWord.objects.all()] == ["de"] * 3

    url = f"/admin/trivia/hangmanword/{HangmanWord.objects.first().pk}/change/"
    post(staff, url, **get(staff, url).fields | {"language": "fr"})
    assert [each.language for each in HangmanWord.objects.all()] == ["fr"] * 3


def test_the_upgrade_labels_only_starter_content_and_finds_arabic_words_again():
    migration = import_module("trivia.migrations.0028_content_languages")
    own = QuestionFactory().category
    science = QuestionFactory(category__name="Science", source="Triviasite starter bank").category
    category = WordCategory.objects.create(name="بلد")
    for text in ("ألمانيا", "القاهرة", "قاهره"):
        category.answers.create(text=text, key=text, main_key=text)

    migration.label_starter_content(apps, None)
    migration.key_arabic_words(apps, None)
    for each in (own, science, category):
        each.refresh_from_db()
    assert (own.language, science.language, category.language) == ("", "en", "")
    for answer in category.answers.all():
        assert ValidAnswer.objects.matching(category, answer.text).main_key == stop.key(answer.text)
