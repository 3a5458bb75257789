from hypothesis import given
from hypothesis import strategies as st

from trivia.rules import nicknames
from trivia.rules.groups import MAX_NAME
from trivia.rules.groups.member_names import matches, nickname_for


@given(st.text(min_size=1, max_size=MAX_NAME))
def test_any_name_gives_valid_nicknames_that_differ(name):
    taken = set()
    for _ in range(11):
        nickname = nickname_for(name, taken)
        assert nicknames.check(nickname) == nickname
        taken.add(nicknames.key(nickname))
    assert len(taken) == 11


def test_whole_names_match_before_first_names_and_shared_ones_match_nobody():
    members = {1: "Zoë Hill", 2: "Ann Lee", 3: "Ann Ray", 4: "Bo Fox", 5: "Cy Orr"}
    names = {"a": "zoe", "b": "Ann", "c": "Bo", "d": "bofox", "e": "Cy Orr"}
    assert matches(names, members, linked={5}) == {"a": 1, "d": 4}
