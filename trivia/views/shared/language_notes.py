"""The line on a start page that says that the game is not in the page's language."""

from django.utils.translation import gettext, gettext_noop

from trivia import languages
from trivia.services.content_languages import ENGLISH


class LanguageNoteMixin:
    all_in_english = gettext_noop("This game is in English.")
    some_in_english = gettext_noop("Some or all of this game is in English.")
    some_in_another = gettext_noop("Some or all of this game is in another language.")

    def content_languages(self) -> set[str]:
        """The languages of what the game would ask. An empty one is not known."""
        return set()

    def language_note(self) -> str:
        if languages.current() == ENGLISH:
            return ""
        found = self.content_languages()
        foreign = found - {"", languages.current()}
        if foreign == {ENGLISH}:
            return gettext(self.all_in_english if found == foreign else self.some_in_english)
        return gettext(self.some_in_another) if foreign else ""
