"""Stop! among several players: what their words earn, and the vote on those that no list knows."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from trivia.rules import stop
from trivia.rules.stop import Entry, Verdict

SECONDS_AFTER_CALL = 5
WORDS_ON_BALLOT = 8
# Few words start with the other letters.
COMMON_LETTERS = "ABCDEFGHLMNPRST"
COMMON_ARABIC_LETTERS = "ابتجحدرسشعفقكمن"


class Word(NamedTuple):
    """One field of a player's sheet. It is stored as a list, so the fields keep their order."""

    text: str = ""
    verdict: str = Verdict.EMPTY.value
    # The key of the listed answer's main name, which USA and United States share. For an unknown
    # word with an article that is not English, it is the key of the rest.
    main: str = ""
    # A host can ask for a category for which the site has no list.
    has_list: bool = True
    # The vote's or the host's verdict on an unknown word.
    is_accepted: bool | None = None
    points: int = 0

    @property
    def is_unknown(self) -> bool:
        return self.verdict == Verdict.UNKNOWN

    @property
    def bare_key(self) -> str:
        """An unknown word's key, without its article."""
        return self.main or stop.key(stop.for_listing(self.text))

    @property
    def is_waiting(self) -> bool:
        return self.is_unknown and self.is_accepted is None

    @property
    def counts(self) -> bool:
        return self.verdict == Verdict.VALID or (self.is_unknown and bool(self.is_accepted))

    @property
    def allows_call(self) -> bool:
        return self.verdict == Verdict.VALID or (self.is_unknown and not self.has_list)


Sheet = Sequence[Word]


def judge(
    letter: str, texts: Sequence[str], entries: Sequence[Entry | None], language: str = ""
) -> list[Word]:
    """`entries` has each text as its category's list knows it, or None if there is no list."""
    known = [
        entry or Entry(text, language=language) for text, entry in zip(texts, entries, strict=True)
    ]
    verdicts = stop.judge(letter, known)
    # An unknown word may be accepted later, so it too can fill only one field.
    used = [text for text, verdict in zip(texts, verdicts, strict=True) if verdict == Verdict.VALID]
    words = []
    for entry, listed, verdict in zip(known, entries, verdicts, strict=True):
        is_repeat = False
        if verdict == Verdict.UNKNOWN:
            is_repeat = any(stop.is_same_word(entry.word, each, entry.language) for each in used)
            used.append(entry.word)
        name = (Verdict.DUPLICATE if is_repeat else verdict).value
        main, bare = entry.main, stop.for_listing(entry.word, entry.language)
        if not entry.matched and bare != stop.for_listing(entry.word):
            main = stop.key(bare)
        words.append(Word(entry.word, name, main, has_list=listed is not None))
    return words


def identities(sheets: Sequence[Sheet]) -> list[list[str]]:
    """An id for each word of each sheet. Spellings of one word in one category share it."""
    unknown = defaultdict(set)
    for sheet in sheets:
        for at, word in enumerate(sheet):
            if word.is_unknown:
                unknown[at].add(word.bare_key)

    def identity(at: int, word: Word) -> str:
        if word.is_unknown:
            return f"{at}?{stop.match(word.main or stop.for_listing(word.text), unknown[at])}"
        return f"{at}:{word.main}"

    return [[identity(at, word) for at, word in enumerate(sheet)] for sheet in sheets]


def score(sheets: Sequence[Sheet], accepted: Mapping[str, bool]) -> list[Sheet]:
    """Give each word its points. `accepted` has the verdicts on unknown words, by identity."""
    names = identities(sheets)
    decided = [
        [
            (name, word._replace(is_accepted=accepted.get(name)))
            for name, word in zip(*pair, strict=True)
        ]
        for pair in zip(names, sheets, strict=True)
    ]
    times = Counter(name for sheet in decided for name, word in sheet if word.counts)
    return [
        [
            word._replace(points=stop.points_for(is_valid=word.counts, is_unique=times[name] == 1))
            for name, word in sheet
        ]
        for sheet in decided
    ]


def deal_ballots(
    givers: Mapping[str, Collection[int]], voters: Sequence[int]
) -> dict[int, list[str]]:
    """Give each voter some of the words that they did not give, so that all get about as many."""
    queue, ballots = OrderedDict.fromkeys(givers), {}
    for voter in voters:
        others = (word for word in queue if voter not in givers[word])
        ballots[voter] = list(islice(others, WORDS_ON_BALLOT))
        for word in ballots[voter]:
            queue.move_to_end(word)
    return ballots


def wins_vote(yes: int, no: int, givers: int) -> bool:
    """A tie loses. Those who gave the word do not vote, but all except one count as a yes."""
    return yes + givers - 1 > no
