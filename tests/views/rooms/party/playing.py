"""A little of each game to play, a party, and the moves of its phones."""

import re
from decimal import Decimal

from django.test import Client

from tests.factories import QuestionFactory
from tests.support.playing import get, post
from tests.views.rooms.playing import Hosted, join, pin_in
from tests.views.sittings.kinds import question
from trivia.models import HangmanWord, Product
from trivia.services.hangman import words as hangman_words
from trivia.services.price import products
from trivia.services.stop import words

# M is the only letter that both lists have.
LISTS = {
    "Animal": [["Mouse"], ["Mole"], ["Moose"], ["Otter"]],
    "Country": [["Mali"], ["Malta"], ["Myanmar", "Mranma"], ["Peru"]],
}
STOP = question("stop", "Animal", "Country", unit="M", text="Stop!")
HANGMAN = question("hangman", "Zoë’s pony", text="A pet")
PRICE = question("price", "4.00", unit="$", text="A loaf")


def add_content():
    QuestionFactory.create_batch(4)
    for name, answers in LISTS.items():
        words.add(words.category_named(name), map(words.Answer, answers), as_listed=True)
    hangman_words.add([HangmanWord(text="Zebra", category="Wildlife")])
    for name, price in (("Dollar bill", "1.00"), ("Bread", "2.37")):
        products.save(Product(name=name, description="One of them.", price=Decimal(price)))


class Party:
    """The host, Hal, has no account. `phones` starts with the host's."""

    def __init__(self, game, *friends, client=None, minutes=5):
        setup = get(client or Client(), "/").follow("Play with friends")
        self.host = setup.press(game, nickname="Hal", minutes=minutes)
        self.pin = pin_in(self.host.text)
        self.phones = [self.host, *(join(self.pin, name) for name in friends)]

    def press(self, label):
        return self.host.reload().press(label)

    def start(self, clock):
        self.press("Start")
        self.wait(clock, 3)
        return self.phones

    def wait(self, clock, seconds):
        """Let the time pass while the last phone, and no other, looks on."""
        for _second in range(seconds):
            clock.shift(1)
            page = self.phones[-1].reload()
        return page


def hosted(owner, *questions, names=("Ann", "Bo", "Cy"), **options):
    """A room of the owner's own quiz, at its first question, and its phones."""
    room = Hosted(owner, *questions, **options)
    phones = room.seat(*names)
    room.press("Start")
    return room, *phones


def move(phone, **fields):
    """Send only these fields, as the phone's script does."""
    round = fields.pop("round", None) or phone.reload().fields["round"]
    return post(phone.client, f"{phone.url.partition('?')[0]}move/", round=round, **fields)


def write_words(phone, *texts, **more):
    return move(phone, **{f"word{at}": text for at, text in enumerate(texts)}, **more)


def guess(phone, letters, **more):
    return [move(phone, letter=letter, **more) for letter in letters][-1]


def found(page):
    """The Hangman word as the page shows it."""
    (word,) = re.findall(r'<p class="mystery".*?>(.*?)</p>', page.html, re.DOTALL)
    return re.sub(r"<.*?>", "", word).strip()


def ballot(phone):
    """The words that the phone is asked about, each with its digest."""
    pairs = re.findall(r'id="word-(\w+)".*?<b dir="auto">(.*?)</b>', phone.reload().html)
    return {word: digest for digest, word in pairs}


def vote(phone, word, verdict):
    return post(phone.client, f"{phone.url}seat/", vote=f"{ballot(phone)[word]} {verdict}")
