"""All that others may have built on, one line a thing, so that a removal is a missing line."""

import hashlib
import inspect
import pkgutil
import re
import runpy
from importlib import import_module
from pathlib import Path
from unittest import mock

from django.contrib.admindocs.utils import replace_named_groups
from django.core.management import BaseCommand, get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver

import trivia
import trivia.forms
from trivia.api import price
from trivia.forms.kinds import form_for
from trivia.rules.kinds import KINDS
from triviasite import settings
from triviasite.config import readers

# All that a page promises. The API's methods come from its document.
METHODS = ("get", "post")


def current():
    return {*routes(), *form_fields(), *commands(), *variables(), *api(), *migrations()}


def gone(release):
    return sorted({*(release / "surface.txt").read_text(encoding="utf-8").splitlines()} - current())


def routes():
    # A middleware answers these, ahead of the URL patterns.
    if Client().get("/healthz").status_code != 404:
        yield "route /healthz"
    patterns = [
        *get_resolver().url_patterns,
        *get_resolver(settings.TRIVIA_API_URLCONF).url_patterns,
    ]
    for address, view in [*price.VIEWS.items(), *_views(patterns, "/")]:
        if re.match(r"/admin/(?!$|trivia/)", address):
            continue  # Django's own pages, and other packages'.
        yield f"route {address}"
        view_class = getattr(view, "view_class", None)
        for method in METHODS:
            if hasattr(view_class, method) and method in view_class.http_method_names:
                yield f"route {address} {method.upper()}"


def form_fields():
    """Those of each page's main form, of each kind's answers, and the names that any form takes."""
    for address, view in _views(get_resolver().url_patterns, "/"):
        form = getattr(getattr(view, "view_class", None), "form_class", None)
        yield from (f"form {address} {name}" for name in getattr(form, "base_fields", ()))
    for name, kind in KINDS.items():
        yield from (f"form of kind {name} {field.html_name}" for field in form_for(kind)(kind))
    for module in pkgutil.walk_packages(trivia.forms.__path__, "trivia.forms."):
        for _, form in inspect.getmembers(import_module(module.name), inspect.isclass):
            yield from (f"form field {name}" for name in getattr(form, "base_fields", ()))


def _views(patterns, prefix):
    for each in patterns:
        part = replace_named_groups(str(each.pattern)).strip("^$").replace("\\.", ".")
        address = prefix + re.sub(r"<.*?>", "*", part)  # A parameter's name is not in the address.
        if isinstance(each, URLResolver):
            yield from _views(each.url_patterns, address)
        else:
            yield address, each.callback


def commands():
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name in (name for name, app in get_commands().items() if app == "trivia"):
        yield f"command {name}"
        actions = load_command_class("trivia", name).create_parser("", name)._actions
        positions = [action for action in actions if not action.option_strings]
        for action in (action for action in actions if action.dest not in common):
            for flag in action.option_strings or [f"argument {positions.index(action) + 1}"]:
                yield f"command {name} {flag}"
                yield from (f"command {name} {flag}={choice}" for choice in action.choices or ())


def variables():
    """Those that the settings really read."""
    with (
        mock.patch.object(readers, "text", wraps=readers.text) as text,
        mock.patch.object(readers, "choice", wraps=readers.choice) as choice,
    ):
        runpy.run_path(settings.__file__)
    yield from (f"setting {call.args[0]}" for call in text.call_args_list)
    for variable, _, options in (call.args for call in choice.call_args_list):
        yield from (f"setting {variable}={option}" for option in options)


def api():
    document = Client().get("/api/openapi.json").json()
    schemas = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            name = f"api {method.upper()} {path}"
            yield f"{name} is {operation['operationId']}"
            for parameter in operation.get("parameters", ()):
                yield f"{name} takes {parameter['in']} {parameter['name']}"
            bodies = {f"replies {status}": body for status, body in operation["responses"].items()}
            for label, body in {"takes": operation.get("requestBody", {}), **bodies}.items():
                for content in body.get("content", {}).values():
                    yield from _fields(content["schema"], f"{name} {label} body", schemas)


def _fields(schema, name, schemas):
    if "$ref" in schema:
        schema = schemas[schema["$ref"].rpartition("/")[2]]
    if "type" in schema:
        yield f"{name}: {schema['type']}"
    for field, inner in schema.get("properties", {}).items():
        yield f"{name}.{field}"
        yield from _fields(inner, f"{name}.{field}", schemas)
    if "items" in schema:
        yield from _fields(schema["items"], f"{name}[]", schemas)
    for keyword in ("anyOf", "oneOf", "allOf"):
        for inner in schema.get(keyword, ()):
            yield from _fields(inner, name, schemas)


def migrations():
    """Restoring an old archive runs them, so a released one never changes."""
    for path in (Path(trivia.__file__).parent / "migrations").glob("[0-9]*.py"):
        checksum = hashlib.sha256(path.read_text(encoding="utf-8").encode()).hexdigest()
        yield f"migration {path.stem} {checksum}"
