"""Resetting a password, and finding out which one works."""

from django.test import Client

from tests.support.playing import get, is_signed_in, sign_in

NEW_PASSWORD = "a new and longer secret"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}


def opens_the_account(password):
    browser = Client()
    sign_in(browser, "Owner", password)
    return is_signed_in(browser)


def ask_for_link(client, email):
    return get(client, "/accounts/login/").follow("Forgot").press("Send the link", email=email)
