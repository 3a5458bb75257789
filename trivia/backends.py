"""Signing in by name, whatever its case or Unicode form, and what staff may do."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_permission_codename
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from trivia.models import User
from trivia.models.prepared import Param, Prepared
from trivia.rules.text import name_key

# The user is loaded on every request, so columns that few pages need are deferred for speed.
_SELDOM_READ = (
    "last_login",
    "date_joined",
    "last_seen",
    "reminded_at",
    "earlier_session_hash",
    "email",
    "email_key",
    "wants_reminders",
)
_user_by_id = Prepared(lambda: User.objects.filter(pk=Param("id")).defer(*_SELDOM_READ))


class NameBackend(ModelBackend):
    """Signs players in by name, through `UserManager.get_by_natural_key`.

    Staff who have no group and no permission of their own can manage all content and add players.
    Changing or deleting a player is left out, since they could otherwise take over an account.
    """

    def authenticate(self, request: HttpRequest | None, *args: Any, **kwargs: Any) -> User | None:
        return super().authenticate(request, *args, **kwargs) if settings.TRIVIA_PASSWORDS else None

    def get_user(self, user_id: Any) -> User | None:
        user = _user_by_id.first(id=user_id)
        return user if user and self.user_can_authenticate(user) else None

    def get_user_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        given = super().get_user_permissions(user_obj, obj)
        is_staff = obj is None and user_obj.is_active and user_obj.is_staff
        if given or not is_staff or user_obj.groups.exists():
            return given
        return _content_permissions()


def _content_permissions() -> set[str]:
    every = {
        f"trivia.{get_permission_codename(action, model._meta)}"
        for model in apps.get_app_config("trivia").get_models()
        for action in model._meta.default_permissions
    }
    return every - {"trivia.change_user", "trivia.delete_user"}


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Count failed sign-ins by normalised name, so that changing its case gives no extra tries."""
    return name_key(str((credentials or request.POST).get("username") or ""))
