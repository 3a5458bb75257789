import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import tzinfo
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.contrib.auth import hashers
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia.languages import MAX_CODE
from trivia.rules.text import has_control_characters, name_key, squeeze

MAX_NAME = 40


def validate_name(name: str) -> None:
    if "/" in name:
        raise ValidationError(_("A name cannot contain a slash (/)."))
    if name in {".", ".."}:  # Browsers and API clients drop these from an address.
        raise ValidationError(_("A name cannot be just one or two full stops."))
    if has_control_characters(name) or not name_key(name):
        raise ValidationError(_("A name cannot contain control or invisible characters."))


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))

    def create_user(
        self, username: str, email: str | None = "", password: str | None = None, **fields: Any
    ) -> "User":
        user = self.model(
            username=self.model.normalize_username(username), email=email or "", **fields
        )
        user.set_password(password)
        user.full_clean()
        user.save()
        return user

    def create_superuser(
        self, username: str, email: str | None = "", password: str | None = None
    ) -> "User":
        return self.create_user(username, email, password, is_staff=True, is_superuser=True)

    def create_guest(self, key: str = "") -> "User":
        """The same `key` gives the same guest."""
        # No real name has a slash, so no account can hold this one.
        name = f"guest/{(key or secrets.token_hex())[:24]}"
        fields = {"username": name, "is_guest": True}
        unusable = {"password": hashers.make_password(None)}
        if key:
            return self.get_or_create(**fields, defaults=unusable)[0]
        return self.create(**fields, **unusable)


class User(AbstractBaseUser, PermissionsMixin):
    username = models.CharField(
        _("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": _("That name is taken.")},
    )
    email = models.EmailField(_("email"), blank=True)
    # SQLite's lower() handles only ASCII, so uniqueness is enforced on stored, case-folded keys.
    # Folding can make a key longer than its original.
    name_key = models.CharField(max_length=4 * MAX_NAME, unique=True, null=True, editable=False)  # noqa: DJ001
    email_key = models.CharField(max_length=1000, unique=True, null=True, editable=False)  # noqa: DJ001
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    is_staff = models.BooleanField(_("staff"), default=False, help_text=_("Can open the admin."))
    is_host = models.BooleanField(
        _("host"),
        default=False,
        help_text=_("Can make quizzes, groups and rooms on a site that keeps these to hosts."),
    )
    is_active = models.BooleanField(_("active"), default=True, help_text=_("Can sign in."))
    wants_reminders = models.BooleanField(_("remind me of unfinished games"), default=True)
    wants_pictures = models.BooleanField(_("picture questions"), default=True)
    wants_leaderboards = models.BooleanField(_("show me on the leaderboards"), default=True)
    # The closing times that a host sets are in this zone. Empty means the site's.
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True, editable=False)
    # The language of their mail. Empty means English.
    language = models.CharField(max_length=MAX_CODE, blank=True, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)
    last_seen = models.DateTimeField(_("last seen"), default=timezone.now, editable=False)
    reminded_at = models.DateTimeField(null=True, editable=False)
    # A session hash depends on the password's hash, which a sign-in may upgrade. This maps the new
    # session hash to the old, so that other sessions last until the password itself changes.
    earlier_session_hash = models.JSONField(default=dict, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS: ClassVar[list[str]] = ["email"]

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = (
            models.Index(
                fields=["last_seen"], condition=models.Q(is_guest=True), name="user_idle_guests"
            ),
        )

    def __str__(self) -> str:
        return gettext("Guest") if self.is_guest else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = None if self.is_guest else name_key(self.username)
        self.email_key = name_key(self.email) or None
        if {"username", "email", "is_guest"} & set(kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", "email_key"}
        super().save(*args, **kwargs)

    def check_password(self, raw_password: str | None) -> bool:
        return hashers.check_password(raw_password, self.password, self._upgrade_hash)

    def _upgrade_hash(self, raw_password: str) -> None:
        unchanged = User.objects.filter(pk=self.pk, password=self.password)
        earlier = self.get_session_auth_hash()
        # With the same salt, two sign-ins at once make the same hash.
        salt = hashers.identify_hasher(self.password).decode(self.password)["salt"]
        self.password = hashers.make_password(raw_password, salt)
        self.earlier_session_hash = {self.get_session_auth_hash(): earlier}
        unchanged.update(password=self.password, earlier_session_hash=self.earlier_session_hash)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        yield from super().get_session_auth_fallback_hash()
        if earlier := self.earlier_session_hash.get(self.get_session_auth_hash()):
            yield earlier

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        name = super().normalize_username(username)
        # Control characters are left in, so that the validator can report them.
        return squeeze(name) if isinstance(name, str) and name.isprintable() else name

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        others = User.objects.exclude(pk=self.pk)
        taken = {
            field: message
            for field, key, message in (
                ("username", "name_key", _("That name is taken.")),
                ("email", "email_key", _("Another account has that email address.")),
            )
            if field not in (exclude or ())
            and others.filter(**{key: name_key(getattr(self, field))}).exists()
        }
        if taken:
            raise ValidationError(taken)

    @property
    def zone(self) -> tzinfo:
        # A backup may come from a machine that knows a zone which this one does not.
        with suppress(ZoneInfoNotFoundError):
            return ZoneInfo(self.time_zone or settings.TIME_ZONE)
        return timezone.get_default_timezone()

    def get_short_name(self) -> str:
        return str(self)


class Identity(models.Model):
    """An account's link to one person at a single sign-on provider."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities", db_index=False)
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    # The host role follows the claim only when that changes, so staff can still set it themselves.
    has_host_claim = models.BooleanField(default=False)
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_identity"),
            models.UniqueConstraint(fields=["user", "issuer"], name="one_identity_per_issuer"),
        )

    def __str__(self) -> str:
        return self.subject


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label
