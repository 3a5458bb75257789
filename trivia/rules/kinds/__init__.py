"""The kinds of question. Only these modules know whether an answer is right."""

from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.kinds.hangman import Hangman
from trivia.rules.kinds.match import Match
from trivia.rules.kinds.number import Number
from trivia.rules.kinds.order import Order
from trivia.rules.kinds.poll import Poll
from trivia.rules.kinds.price import Price
from trivia.rules.kinds.several import Several
from trivia.rules.kinds.slide import Slide
from trivia.rules.kinds.stop import Stop
from trivia.rules.kinds.typed import Typed

KINDS: dict[str, type[Kind]] = {
    kind.name: kind
    for kind in (Choice, Several, Typed, Number, Order, Match, Poll, Slide, Price, Stop, Hangman)
}
