"""The forms that sign up and sign in."""

from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from trivia.forms.accounts.accounts import NewPasswordMixin, explain_mail, ticket_field
from trivia.models import Seat, User

KEEP, LEAVE = "keep", "leave"
MAX_ASSIGNMENTS_NAMED = 3


class NameField(auth_forms.UsernameField):
    def to_python(self, value: Any) -> str:
        return str(User.normalize_username(super().to_python(value)))


class GuestGamesMixin(forms.BaseForm):
    """Asks whether the guest's games belong to this person, since the computer may be shared.

    The answer is yes unless it is changed. If the guest sat an assignment, it must be given.
    """

    def __init__(self, *args: Any, guest: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest_to_keep = guest
        if guest and guest.games.exists():
            question = _question_about(guest)
            self.fields = {"guest_games": question, **self.fields}
            if not any(name.startswith("password") for name in self.fields):
                question.error_messages["required"] = _("Say whether that was you.")
            if question.required and "username" in self.fields:
                # Focus on the name would scroll the question off a phone's screen.
                self.fields["username"].widget.attrs.pop("autofocus", None)
            if (self.data.get("guest_games") or question.initial) != KEEP:
                self.guest_to_keep = None


def _question_about(guest: User) -> forms.ChoiceField:
    seats = Seat.objects.filter(game__user=guest).select_related("sitting").order_by("-pk")
    sat = [
        gettext("“%(title)s” as %(nickname)s") % {"title": seat.sitting, "nickname": seat}
        for seat in seats[:MAX_ASSIGNMENTS_NAMED]
    ]
    if sat:
        label = gettext("A guest in this browser sat %s. Was that you?") % ", ".join(sat)
    else:
        count = guest.games.count()
        label = ngettext(
            "A guest in this browser played %(count)d game. Was that you?",
            "A guest in this browser played %(count)d games. Was that you?",
            count,
        )
        label %= {"count": count}
    return forms.ChoiceField(
        label=label,
        choices=[
            (KEEP, _("Yes: add the games and points to my account")),
            (LEAVE, _("No, that was someone else")),
        ],
        widget=forms.RadioSelect,
        required=bool(sat),
        initial=None if sat else KEEP,
        error_messages={"required": _("Say whether that was you, and type your password again.")},
    )


class GuestGamesForm(GuestGamesMixin, forms.Form):
    """All that there is to ask when signing in takes no password."""

    ticket = ticket_field()


class NewAccountForm(GuestGamesMixin, forms.ModelForm):
    """An account without a password."""

    ticket = ticket_field()

    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": NameField}
        help_texts = {
            "username": _("Shown on the leaderboards. Up to 40 characters, in any alphabet."),
            "email": _("Optional. For resetting your password, and for reminders."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        explain_mail(self.fields["email"])
        if self.guest_to_keep:
            # The guest's own row becomes the account, so that it keeps every game.
            self.instance = copy(self.guest_to_keep)

    def account(self) -> User:
        """Return the unsaved account."""
        user: User = self.save(commit=False)
        user.is_guest = False
        if not user.password:
            user.set_unusable_password()
        return user


class SignUpForm(NewAccountForm, NewPasswordMixin, auth_forms.BaseUserCreationForm):
    pass


class SignInForm(GuestGamesMixin, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }
