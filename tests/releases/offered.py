"""The Python names that a release offers, each with its parameters if it can be called."""

import dataclasses
import inspect
import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

from django.db.models import Model

import trivia.models
import trivia.rules
from trivia.games import GAME_MODULES

MANUAL = Path(__file__).resolve().parents[2] / "docs"
# The manual shows these in its prose, or uses them through a module that it imports.
IN_THE_MANUAL = """
    trivia.api.errors
    trivia.formats.reading.read
    trivia.models.games.GameQuerySet.finished
    trivia.services.averages.CachedSentence
    trivia.services.bank.mark_changed
    trivia.services.games.lock_for_move
    trivia.services.games.prepare
    trivia.services.games.record_move
    trivia.services.standings.record
    trivia.views.base.AccountRequiredMixin
    trivia.views.base.PageMixin
    trivia.views.games.GameView
    trivia.views.games.MoveView
    trivia.views.games.StartView
    triviasite.asgi.application
    triviasite.wsgi.application
""".split()  # noqa: SIM905


def current():
    return {name: _parameters(_find(name)) for name in sorted({*_names()})}


def broken(release):
    """What a program that was written against that release could no longer do."""
    recorded = json.loads((release / "python.json").read_text(encoding="utf-8"))
    return [
        f"{name}: {problem}"
        for name, parameters in recorded.items()
        if (problem := _problem(name, parameters))
    ]


def _names():
    yield from IN_THE_MANUAL
    for page in MANUAL.rglob("*.md"):
        imports = re.findall(
            r"^from (trivia\S*) import (.+)", page.read_text("utf-8"), re.MULTILINE
        )
        shown = (f"{module}.{name}" for module, names in imports for name in names.split(", "))
        yield from (name for name in shown if "coin" not in name.lower())  # The worked example.
    for name in trivia.models.__all__:
        yield f"trivia.models.{name}"
        yield from (f"trivia.models.{name}.{field}" for field in _fields(vars(trivia.models)[name]))
    rules = pkgutil.walk_packages(trivia.rules.__path__, "trivia.rules.")
    for module in ("trivia.games", "trivia.tasks", *(each.name for each in rules)):
        yield from _defined_in(module)
    for game in GAME_MODULES:
        yield from _defined_in(f"trivia.services.{game}.play")


def _defined_in(module):
    source = inspect.getsource(import_module(module))
    for name in re.findall(r"^(?:def |class )?([A-Za-z]\w*)(?:\(|:| =)", source, re.MULTILINE):
        found = _find(f"{module}.{name}")
        if name != "logger":
            yield f"{module}.{name}"
        if inspect.isclass(found) and found.__module__ == module:
            members = {*vars(found), *_fields(found)}
            yield from (f"{module}.{name}.{each}" for each in members if each[0] != "_")


def _fields(owner):
    if inspect.isclass(owner) and issubclass(owner, Model):
        return [field.name for field in (*owner._meta.fields, *owner._meta.many_to_many)]
    if dataclasses.is_dataclass(owner):
        return [field.name for field in dataclasses.fields(owner)]
    return list(getattr(owner, "__members__", ()))


def _find(name):
    """Raises ImportError or AttributeError if it is gone. A field is found as None."""
    owner, _, last = name.rpartition(".")
    parent = pkgutil.resolve_name(owner)
    if last in _fields(parent):
        return None
    if inspect.isclass(parent) and issubclass(parent, Model):
        raise AttributeError(name)  # A property in place of a field would break queries.
    return pkgutil.resolve_name(name)


def _parameters(found):
    """Such as "user key round= * choice": "=" marks a default, and "*" starts the keywords."""
    if not (inspect.isfunction(found) or inspect.ismethod(found) or _is_dataclass(found)):
        return None
    words = []
    for each in inspect.signature(found).parameters.values():
        if each.kind == each.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        if each.kind not in {each.VAR_POSITIONAL, each.VAR_KEYWORD}:
            words.append(each.name + "=" * (each.default is not each.empty))
    return " ".join(words)


def _is_dataclass(found):
    return inspect.isclass(found) and dataclasses.is_dataclass(found)


def _problem(name, parameters):
    try:
        found = _find(name)
    except (ImportError, AttributeError):
        return "is gone"
    if parameters is None:
        return None
    positional = parameters.partition("*")[0].replace("=", "").split()
    words = parameters.replace("*", "").split()
    try:
        signature = inspect.signature(found)
        signature.bind(**{word: None for word in words if not word.endswith("=")})
        signature.bind(**{word.rstrip("="): None for word in words})
        if list(signature.bind_partial(*positional).arguments) != positional:
            return "its arguments have changed places"
    except TypeError as error:
        return str(error)
    return None
