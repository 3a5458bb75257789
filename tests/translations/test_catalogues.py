import os
import shutil

import pytest

from tests.translations import catalogues
from triviasite.config import languages


def test_the_site_has_its_languages():
    assert {"ar", "de", "es", "fr", "pt_BR"} <= set(languages.locales())


@pytest.mark.slow
def test_every_message_is_translated_and_none_is_broken():
    if not (shutil.which("xgettext") or os.environ.get("CI")):
        pytest.skip("GNU gettext is not installed.")
    messages = catalogues.extract()
    assert len(messages) > 2000
    found = [
        f"{locale}: {problem}"
        for locale in languages.locales()
        for problem in catalogues.problems(catalogues.path_of(locale), messages)
    ]
    assert found == [], "Run scripts/translations."
