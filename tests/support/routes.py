"""An address for every route of the site, so that a test cannot forget a new one."""

import re
from itertools import product

from django.conf import settings
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from trivia.api import price

SAMPLES = ("1", "csv", "trivia", "a" * 32 + ".webp", "a" * 32 + ".mp3")


def every_address(**known):
    """Yield (route, address). A parameter gets its known value, or else a sample that fits."""
    yield from ((address, address) for address in price.VIEWS)
    for urlconf in (settings.ROOT_URLCONF, settings.TRIVIA_API_URLCONF):
        for regex in _regexes(get_resolver(urlconf).url_patterns, "/"):
            template, names = normalize(regex)[0]
            choices = [[*known.get(name, ()), *SAMPLES] for name in names]
            addresses = (
                template % dict(zip(names, each, strict=True)) for each in product(*choices)
            )
            route = template % dict.fromkeys(names, "*")
            yield route, next(each for each in addresses if re.match(regex, each))


def _regexes(patterns, prefix):
    for each in patterns:
        regex = prefix + each.pattern.regex.pattern.removeprefix("^")
        if isinstance(each, URLResolver):
            yield from _regexes(each.url_patterns, regex)
        else:
            yield regex
