"""True and false, and yes and no, in the usual languages."""

import unicodedata
from typing import NamedTuple

_PAIRS = (
    *(("True", "False"), ("Yes", "No"), ("Vrai", "Faux"), ("Oui", "Non"), ("Wahr", "Falsch")),
    *(("Richtig", "Falsch"), ("Ja", "Nein"), ("Verdadero", "Falso"), ("Verdadeiro", "Falso")),
    *(("Sí", "No"), ("Sim", "Não"), ("Vero", "Falso"), ("Waar", "Onwaar"), ("Prawda", "Fałsz")),
    *(("Doğru", "Yanlış"), ("Benar", "Salah"), ("Đúng", "Sai"), ("Верно", "Неверно")),
    *(("Да", "Нет"), ("正确", "错误"), ("对", "错")),
    *(("صح", "خطأ"), ("صحيح", "خاطئ"), ("صواب", "خطأ"), ("نعم", "لا")),
)
# Pages show True and False in these languages themselves, so the pair is stored in English.
_SHOWN_TRANSLATED = {"Vrai", "Falsch", "Verdadero", "Verdadeiro", "صح", "صحيح", "صواب"}


class Truth(NamedTuple):
    is_true: bool
    word: str
    opposite: str

    @property
    def choices(self) -> tuple[str, str]:
        """The right and the wrong choice of a question whose file gives only this word."""
        if _SHOWN_TRANSLATED.isdisjoint((self.word, self.opposite)):
            return self.word, self.opposite
        return ("True", "False") if self.is_true else ("False", "True")


_TRUTHS = {
    pair[at].lower(): Truth(not at, pair[at], pair[1 - at])
    for pair in reversed(_PAIRS)
    for at in (0, 1)
}
_TRUTHS |= {"t": _TRUTHS["true"], "f": _TRUTHS["false"], "v": _TRUTHS["true"]}
# People often leave the hamza out.
_TRUTHS |= {"خطا": _TRUTHS["خطأ"], "خاطي": _TRUTHS["خاطئ"]}


def parse_truth(text: str) -> Truth | None:
    if len(text) >= 12:
        return None
    return _TRUTHS.get(unicodedata.normalize("NFC", text).lower().removesuffix("."))
