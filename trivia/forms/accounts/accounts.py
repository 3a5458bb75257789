"""The forms for an account's address, password and tokens."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.models import User
from trivia.services.accounts import accounts, mail, passwords, ways_in
from trivia.services.site import idempotency


def ticket_field() -> forms.CharField:
    return forms.CharField(
        widget=forms.HiddenInput, required=False, initial=idempotency.new_idempotency_key
    )


def _password_field(**options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "current-password"})
    return forms.CharField(label=_("Your password"), strip=False, widget=widget, **options)


def explain_mail(field: forms.Field) -> None:
    """Replace the field's promise of mail, if the site sends none."""
    if not mail.is_on():
        field.help_text = _("Optional. This site sends no mail at present.")


class NewPasswordMixin(forms.BaseForm):
    """Gives one of Django's password forms short help, and lets a repeat of it be recognised."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("password1"):
                field.help_text = _("At least 8 characters, and not a common one.")
            elif name.endswith("password2"):
                field.help_text = ""
        self.fields["ticket"] = ticket_field()
        if user := getattr(self, "user", None):
            # A repeat may arrive without its session, so the form names the account.
            self.fields["username"] = forms.CharField(
                widget=forms.HiddenInput, required=False, initial=user.username
            )

    def validate_password_for_user(self, user: User, password_field_name: str = "") -> None:
        """Django refuses a weak password at the second field, but both must be typed again."""
        first = next(name for name in self.fields if name.endswith("password1"))
        super().validate_password_for_user(user, first)  # type: ignore[misc]

    def set_password_and_save(
        self,
        user: User,
        password_field_name: str = "password1",  # noqa: S107
        commit: bool = True,
    ) -> User:
        password, ticket = self.cleaned_data[password_field_name], self.cleaned_data["ticket"]
        user.password = passwords.hashed(password, user.username, ticket)
        if commit:
            accounts.change(user, password=user.password)
        return user


class SavePasswordMixin:
    """Makes one of Django's forms for a forgotten password save it as a reset."""

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)  # type: ignore[call-arg]
        for name, field in self.fields.items():  # type: ignore[attr-defined]
            if name.endswith("password2") and user and user.tokens.exists():
                field.help_text = _("Setting the password revokes this account’s API tokens.")

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)  # type: ignore[misc]
        if commit:
            passwords.reset(user)
        return user


class PasswordChangeForm(NewPasswordMixin, auth_forms.PasswordChangeForm):
    pass


class SetPasswordForm(SavePasswordMixin, NewPasswordMixin, auth_forms.SetPasswordForm):
    pass


class PasswordResetForm(forms.Form):
    email = forms.EmailField(
        label=_("Email"), max_length=254, widget=forms.EmailInput(attrs={"autocomplete": "email"})
    )
    ticket = ticket_field()


class PreferencesForm(forms.ModelForm):
    # A field named `password` would be saved as the model's own.
    current_password = _password_field(
        required=False, help_text=_("Needed only to change your email address.")
    )
    field_order = ("email", "current_password", "wants_reminders")

    class Meta:
        model = User
        fields = ("email", "wants_reminders")
        help_texts = {"wants_reminders": _("At most one email a day.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        explain_mail(self.fields["wants_reminders"])
        if not ways_in.has_password(self.instance):
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        """Whoever controls the address can reset the password, so changing it takes that too."""
        old = self.instance.email
        if self.cleaned_data.get("email", old) == old:
            return
        if not self.cleaned_data["current_password"]:
            raise forms.ValidationError(_("Type your password to change your email address."))
        _check_password(self.instance, self.cleaned_data["current_password"])


class ConfirmForm(forms.Form):
    """Asks for the account's password, if it has one, in case it was left signed in."""

    password = _password_field()
    # A repeat may arrive without its session, so the form names the account.
    account = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, user: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.user = user
        self.initial["account"] = user.pk
        if not ways_in.has_password(user):
            del self.fields["password"]

    def clean_password(self) -> None:
        _check_password(self.user, self.cleaned_data["password"])

    def clean(self) -> None:
        if self.cleaned_data.get("account") not in {None, self.user.pk}:
            raise forms.ValidationError(
                _("This page was opened for another account. Open it again from your own.")
            )


def _check_password(user: User, password: str) -> None:
    if not user.check_password(password):
        raise forms.ValidationError(_("That is not your password."))


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60, required=False)
    ticket = ticket_field()

    def clean_label(self) -> str:
        return str(self.cleaned_data["label"] or timezone.localtime().strftime("%Y-%m-%d %H:%M:%S"))
