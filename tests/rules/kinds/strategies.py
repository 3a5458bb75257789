"""Questions of every kind, and the forms that a player could send for them."""

from fractions import Fraction

from hypothesis import strategies as st

from trivia.rules.kinds import KINDS
from trivia.rules.kinds.base import Written
from trivia.rules.text import normalized, numbers

texts = st.text("abcé 5-=,.;'\"*<>Я", max_size=8).map(lambda text: text.strip() or "x")
plain_texts = texts.filter(lambda text: "->" not in text)
figures = st.one_of(
    st.decimals(-(10**7), 10**7, places=3).map(Fraction), st.fractions(-99, 99, max_denominator=12)
)
prices = st.decimals(0, 10**7, places=2).map(Fraction).map(numbers.write)


def distinct(least, most, each=texts):
    return st.lists(each, min_size=least, max_size=most, unique_by=normalized).map(tuple)


@st.composite
def _choices(draw, most_right):
    choices = draw(distinct(2, 6))
    right = draw(st.integers(1, min(most_right, len(choices))))
    return Written(choices[:right], choices[right:])


@st.composite
def _number(draw):
    entry = f"{numbers.write(draw(figures))} ± {numbers.write(abs(draw(figures)))}"
    unit = draw(st.sampled_from(["", "m/s²", "%", "$", "°C"]))
    return Written((entry,), unit=unit, switches=draw(st.sampled_from([(), ("closest wins",)])))


@st.composite
def _match(draw):
    items, matches = draw(distinct(2, 8, plain_texts)), draw(distinct(2, 5, plain_texts))
    pairs = [f"{item} -> {matches[at % len(matches)]}" for at, item in enumerate(items)]
    return Written(tuple(pairs), matches[len(items) :])


WRITTEN = {
    "choice": _choices(most_right=1),
    "several": _choices(most_right=6),
    "typed": st.tuples(distinct(1, 4), st.sampled_from([(), ("exact",), ("forgives typos",)])).map(
        lambda drawn: Written(drawn[0], switches=drawn[1])
    ),
    "number": _number(),
    "order": distinct(2, 8).map(Written),
    "match": _match(),
    "poll": distinct(2, 6).map(Written),
    "slide": st.just(Written()),
    "price": st.builds(
        Written, st.tuples(prices), st.just(()), st.sampled_from(["", "$", "kr"]), st.just(())
    ),
    "stop": st.builds(
        Written, distinct(1, 8), st.just(()), st.sampled_from(["", "M", "Я"]), st.just(())
    ),
    "hangman": st.tuples(texts.map("a{}".format)).map(Written),
}


def kinds(name):
    return WRITTEN[name].map(KINDS[name].from_written)


def form_for(copy, lines):
    """What a browser posts for this copy, to give the answer that `lines` spell out."""
    match copy.name:
        case "choice" | "poll":
            return {"choice": [str(copy.choices.index(lines[0]))]}
        case "several":
            return {"choice": [str(copy.shown.index(line)) for line in lines]}
        case "order":
            return {"place": [str(lines.index(item)) for item in copy.shown]}
        case "match":
            return {"match": [str(copy.shown.index(line.split(" → ")[1])) for line in lines]}
        case "stop":
            return {"word0": lines}
        case "hangman":
            return {"letter": lines}
    return {"text": [line.partition(" ±")[0] for line in lines]}


def answers(kind):
    """The lines of any answer that a player could give."""
    match kind.name:
        case "choice" | "poll":
            return st.lists(st.sampled_from(kind.choices), min_size=1, max_size=1)
        case "several":
            return st.lists(st.sampled_from(kind.choices), min_size=1, unique=True)
        case "order":
            return st.permutations(kind.items)
        case "match":
            each = st.sampled_from(kind.matches)
            return st.tuples(*(each.map(f"{item} → ".__add__) for item in kind.items))
        case "number":
            return st.tuples(figures.map(numbers.write))
        case "price":
            return st.tuples(prices)
        case "hangman":
            return st.tuples(st.sampled_from("aé5z"))
    return st.tuples(texts)
