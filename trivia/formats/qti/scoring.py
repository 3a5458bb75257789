"""Finds a QTI item's right answers, which it gives only as rules for scoring a response."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple
from xml.etree.ElementTree import Element

from trivia.formats.checks import skipping
from trivia.formats.lms import answers
from trivia.formats.lms.answers import FULL_MARKS, Range
from trivia.rules.errors import BadInput, gettext_noop

MAX_TESTS = 500

_UNCLEAR = gettext_noop("Its rules for scoring give no clear right answer.")
# Canvas and Respondus name the score so. Other variables may count mistakes.
_SCORES = {"score", "que_score"}
_BOUNDS = {"vargte": "low", "vargt": "low", "varlte": "high", "varlt": "high"}


class Rule(NamedTuple):
    """A condition on the response, and the points that it sets or adds."""

    condition: Element
    points: float
    adds: bool
    is_last: bool


def rules(item: Element) -> list[Rule]:
    found = []
    for rule in item.iterfind("resprocessing/respcondition"):
        condition = rule.find("conditionvar")
        if condition is None or condition.find("other") is not None:
            continue
        for change in rule.iterfind("setvar"):
            if change.get("varname", "score").lower() in _SCORES:
                action = change.get("action", "set").lower()
                points = float(answers.number(change.text or ""))
                points *= -1 if action == "subtract" else 1
                is_last = rule.get("continue", "").lower() != "yes" and action == "set"
                found.append(Rule(condition, points, action != "set", is_last))
        if sum(len([*each.condition.iter()]) for each in found) > MAX_TESTS:
            raise BadInput(_UNCLEAR)
    return found


def weights(rules: Sequence[Rule], response: str, labels: Sequence[str]) -> list[float]:
    """What each choice earns if it is picked alone, as a percentage of the best."""
    return _percentages([_score(rules, response, [label]) for label in labels])


def ticks(rules: Sequence[Rule], response: str, labels: Sequence[str]) -> list[bool]:
    """Try every way to tick the choices, and return the one that earns most with fewest ticks."""
    ways = [way for count in range(len(labels)) for way in combinations(labels, count + 1)]
    scores = [_score(rules, response, way) for way in ways]
    if (most := max(scores, default=0)) <= 0:
        raise BadInput(skipping.NONE_RIGHT)
    best = [way for way, score in zip(ways, scores, strict=True) if score == most]
    fewest = [way for way in best if len(way) == len(best[0])]
    # Some programs give each right choice a rule of its own, for full marks.
    if len(fewest) > 1 and len(best[0]) > 1:
        raise BadInput(_UNCLEAR)
    return [any(label in way for way in fewest) for label in labels]


def sequence(rules: Sequence[Rule], labels: Sequence[str]) -> list[int]:
    """The positions of the labels, in the order that earns most."""
    best = max(rules, key=lambda rule: rule.points, default=None)
    tests = _equalities(best.condition) if best and best.points > 0 else []
    tests.sort(key=lambda test: test.get("index", "").zfill(9))
    named = [_value(test) for test in tests]
    if sorted(named) != sorted(set(labels)):
        raise BadInput(_UNCLEAR)
    return [labels.index(label) for label in named]


def texts(rules: Sequence[Rule]) -> tuple[list[tuple[float, str]], bool]:
    """Return the typed answers with their weights, and whether case counts."""
    tests = [(weight, test) for weight, rule in _weighed(rules) for test in _equalities(rule)]
    is_exact = any(test.get("case", "").lower() == "yes" for _, test in tests)
    return [(weight, _value(test)) for weight, test in tests], is_exact


def ranges(rules: Sequence[Rule]) -> Iterator[tuple[float, Range]]:
    for weight, condition in _weighed(rules):
        tests = [test for test in condition.iter() if test.tag.startswith("var")]
        exact = [answers.number(_value(test)) for test in tests if test.tag == "varequal"]
        bounds = {_BOUNDS.get(test.tag): test for test in tests if test.tag != "varequal"}
        is_plain = len(exact) + len(bounds) == len(tests) and condition.find(".//not") is None
        if not is_plain or (bounds and bounds.keys() != {"low", "high"}):
            raise BadInput(_UNCLEAR)
        if bounds:
            between = Range.between(*(answers.number(_value(each)) for each in bounds.values()))
            yield weight, _without_noise(between)
        yield from ((weight, Range(each)) for each in exact)


def _without_noise(found: Range) -> Range:
    """Round off Canvas's floating-point error: its 0.3 ± 0.1 starts at 0.19999999999999998."""
    if not found.tolerance:
        return found
    return Range(Fraction(f"{float(found.target):.14g}"), Fraction(f"{float(found.tolerance):.9g}"))


def _weighed(rules: Sequence[Rule]) -> Iterator[tuple[float, Element]]:
    conditions = (rule.condition for rule in rules)
    return zip(_percentages([rule.points for rule in rules]), conditions, strict=True)


def _percentages(scores: Sequence[float]) -> list[float]:
    best = max(scores, default=0)
    return [FULL_MARKS * (score / best) if best > 0 else 0 for score in scores]


def _equalities(condition: Element) -> list[Element]:
    if any(test.tag not in {"conditionvar", "and", "or", "varequal"} for test in condition.iter()):
        raise BadInput(_UNCLEAR)
    return list(condition.iter("varequal"))


def _value(test: Element) -> str:
    return (test.text or "").strip()


def _score(rules: Sequence[Rule], response: str, picked: Collection[str]) -> float:
    score = 0.0
    for rule in rules:
        if _holds(rule.condition, response, picked):
            score = rule.points + score * rule.adds
            if rule.is_last:
                break
    return round(score, 6)


def _holds(test: Element, response: str, picked: Collection[str]) -> bool:
    if test.tag == "varequal":
        return response in {"", test.get("respident")} and _value(test) in picked
    results = [_holds(each, response, picked) for each in test]
    if test.tag == "not":
        return not any(results)
    return any(results) if test.tag == "or" else bool(results) and all(results)
