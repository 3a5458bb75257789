"""Recognises column headings in the usual languages, ignoring case, accents and spacing."""

import re
from functools import lru_cache
from typing import NamedTuple

from trivia.rules.text import fold

# Headings are made of these words, with or without spaces. They are spelled as `fold` returns them.
_WORDS = {
    "question": "question questions ques qn q prompt statement stem enonce intitule affirmation "
    "frage fragen aussage aufgabe pregunta preguntas enunciado pergunta perguntas questao questoes "
    "domanda domande quesito vraag pytanie soru soal pertanyaan вопрос 题目 问题 "
    "題目 問題 savol",
    "answer": "answer ans response reponse rep antwort respuesta resposta resp risposta "
    "antwoord odpowiedz cevap jawaban javob ответ 答案",
    "answers": "answers responses reponses antworten respuestas respostas risposte "
    "antwoorden ответы",
    "option": "option opt op choice alternative alt variant choix proposition auswahl moglichkeit "
    "moeglichkeit wahl opcion alternativa opcao escolha opzione scelta optie secenek "
    "pilihan вариант 选项 選項",
    "options": "options choices alternatives propositions optionen moglichkeiten moeglichkeiten "
    "alternativen opciones alternativas opcoes opzioni scelte opties варианты",
    "right": "correct right good bonne bonnes bon correcte correctes juste exacte "
    "richtig richtige richtiger korrekt korrekte correcta correctas "
    "correcto correta corretas correto certa certo gabarito corretta esatta giusta juiste "
    "poprawna dogru togri benar правильныи верныи 正确 正確",
    "solution": "solution key losung loesung losungs solucion clave solucao",
    "wrong": "wrong incorrect distractor distracter decoy fake bad other mauvaise mauvais fausse "
    "incorrecte distracteur falsche distraktor incorrecta incorrecto erronea incorreta incorreto "
    "errada errado distrator false faux falsch falso falsa errata sbagliata fout "
    "foute bledna yanlis notogri qoshimcha salah неправильныи неверныи",
    "wrongs": "distractors wrongs mauvaises fausses incorrectes distracteurs incorrectas "
    "incorretas erradas falsas distractores distratores",
    "true": "true vrai wahr verdadero verdadera verdadeiro verdadeira",
    "number": "number num no nr n id index idx letter position numero nummer lettre "
    "buchstabe letra",
    "clue": "clue clues hint hints tip indice hinweis tipp pista dica",
    "category": "category categories categorie kategorie categoria",
    "topic": "topic subject theme sujet matiere thema fach tema materia asignatura assunto "
    "disciplina",
    "difficulty": "difficulty difficulte schwierigkeit schwierigkeitsgrad dificultad dificuldade",
    "level": "level niveau stufe nivel",
    "value": "value points point score marks valeur punkte wert punktzahl valor puntos "
    "puntuacion pontos pontuacao",
    "explanation": "explanation rationale feedback explication erklarung erklaerung "
    "erlauterung begrundung explicacion explicacao justificativa justificacion justification",
    "source": "source credit reference quelle fuente fonte",
    "seconds": "time timer seconds secs sec duration temps duree secondes zeit sekunden tiempo "
    "segundos tempo duracao duracion",
    "type": "type kind typ tipo art",
    "text": "text texte texto title titre titel titulo content body item quiz trivia 内容 內容",
    "": "the of is in or ou oder de du da do la der des name possible limit limite optional "
    "required general",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_PLURALS = {"answers": "answer", "options": "option", "wrongs": "wrong"}
_ORDINALS = {
    **{str(number): number for number in range(21)},
    **{
        word: number
        for words in (
            "a b c d e f g h",
            "one two three four five six",
            "first second third fourth fifth sixth",
        )
        for number, word in enumerate(words.split(), 1)
    },
}
# Each of these meanings gives a column a role, with a confidence.
_DETAILS = {
    **{role: (role, 2) for role in ("explanation", "type", "difficulty", "category", "clue")},
    **{role: (role, 2) for role in ("source", "seconds", "value")},
    "topic": ("category", 1),
    "level": ("difficulty", 1),
}
_WORD = re.compile(r"[^\W\d_]+|\d+")
# This matches the start of a remark, as in "Answer 1 - max 75 characters" or "Option 3 (optional)".
_REMARK = re.compile(r"\s[-–—]\s|[(\[:]|\bmax\b")
# Chinese words are short, and never have spaces between them.
_HAN = re.compile(r"[\u4e00-\u9fff]")
# In Uzbek, an apostrophe after these letters is part of the letter.
_UZBEK_MARK = re.compile(r"(?<=[og])['`\u2018\u2019\u02bb]")
_SHORT_CHOICE = re.compile(r"[acor][ _]?(\d)")


class Heading(NamedTuple):
    role: str = ""
    # The ordinal of both "Option 2" and "Option B" is 2.
    ordinal: int | None = None
    # When two columns claim one role, the higher confidence wins: "Correct answer" beats "Answer".
    confidence: int = 1
    is_plural: bool = False


@lru_cache(maxsize=4096)
def parse_heading(cell: str) -> Heading:
    text = fold(cell[:200]).replace("(s)", "").replace("#", " no ").strip()
    text = _UZBEK_MARK.sub("", text)
    if short := _SHORT_CHOICE.fullmatch(text):
        return Heading("choice", int(short[1]))
    unremarked = _REMARK.split(text, maxsplit=1)[0]
    for attempt in (text, unremarked, unremarked.partition("\n")[0]):
        words = [_split(word.lstrip("0") or "0") for word in _WORD.findall(attempt)]
        if words and all(words):
            heading = _heading([part for parts in words for part in parts])
            if heading.role or attempt == unremarked:
                return heading
    return Heading()


@lru_cache(maxsize=4096)
def _split(word: str) -> tuple[str, ...]:
    """Split a word such as `wronganswerb` into known words, or return () if that is impossible."""
    if word in _MEANINGS or word in _ORDINALS:
        return (word,)
    for end in range(len(word) - 1, 0, -1) if len(word) < 40 else ():
        if word[:end] in _MEANINGS:
            rest = _split(word[end:])
            if rest and (end > 2 or word[:end] in {"q", "op", "is"} or _HAN.match(word)):
                return (word[:end], *rest)
    return ()


def _heading(words: list[str]) -> Heading:
    ordinals = [_ORDINALS[word] for word in words if word in _ORDINALS]
    ordinal = ordinals[0] if len(ordinals) == 1 else None
    said = {_MEANINGS.get(word, "") for word in words} - {""}
    is_plural = ordinal is None and not said.isdisjoint(_PLURALS)
    meanings = {_PLURALS.get(meaning, meaning) for meaning in said}
    if meanings == {"text"} and ordinal is None:
        return Heading("question", confidence=0)
    meanings.discard("text")
    if len(ordinals) > 1 and not meanings & {"right", "answer"}:
        return Heading()
    if meanings.isdisjoint(_DETAILS) or meanings >= {"right", "clue"}:
        role, confidence = _part_of_question(meanings, ordinal)
    else:
        role, confidence = _detail(meanings, ordinal)
    return Heading(role, ordinal, confidence, is_plural)


def _detail(meanings: set[str], ordinal: int | None) -> tuple[str, int]:
    role, confidence = next(detail for meaning, detail in _DETAILS.items() if meaning in meanings)
    if meanings & {"wrong", "option"} or ("number" in meanings and role != "clue"):
        return "", 0
    return ("", 0) if ordinal is not None and role != "clue" else (role, confidence)


def _part_of_question(meanings: set[str], ordinal: int | None) -> tuple[str, int]:
    if meanings >= {"true", "wrong"}:
        return "answer", 1
    if "wrong" in meanings:
        return "wrong", 1
    if meanings & {"right", "true", "solution"}:
        return "answer", 3 if "right" in meanings else 2
    if meanings & {"answer", "option"}:
        is_answer = ordinal is None and ("option" not in meanings or "number" in meanings)
        return ("answer" if is_answer else "choice"), 1
    if meanings == {"question"} and ordinal is None:
        return "question", 1
    return ("choice", 0) if ordinal is not None and not meanings else ("", 0)
