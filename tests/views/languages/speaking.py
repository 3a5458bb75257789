"""Browsers that ask for a language."""

from django.test import Client
from django.utils import translation


def speaking(language, client=None):
    client = client or Client()
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def said(language, message):
    with translation.override(language):
        return translation.gettext(message)
