"""Debian 12's Python, 3.11.2, loses its place when a possessive `(?:…)*+` fails partway.

`(?>…)*+` means the same, and works there.
"""

import re
from importlib import import_module
from pkgutil import walk_packages
from re import _parser

from trivia import formats, rules

SAFE = (_parser.ATOMIC_GROUP, _parser.IN, _parser.ANY, _parser.LITERAL, _parser.NOT_LITERAL)


def is_affected(node):
    if isinstance(node, tuple) and node[0] is _parser.POSSESSIVE_REPEAT:
        repeated = node[1][2]
        if len(repeated) > 1 or repeated[0][0] not in SAFE:
            return True
    is_nested = isinstance(node, (tuple, list, _parser.SubPattern))
    return is_nested and any(map(is_affected, node))


def test_the_check_tells_the_two_apart():
    assert is_affected(_parser.parse("(x|A(?:, ?B)*+)"))
    assert not is_affected(_parser.parse("(x|A(?>, ?B)*+)"))


def test_no_pattern_is_misread_by_an_early_python():
    patterns = [
        value
        for package in (formats, rules)
        for module in walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, re.Pattern)
    ]
    assert len(patterns) > 100
    assert [each for each in patterns if is_affected(_parser.parse(each.pattern, each.flags))] == []
