"""The pages for accounts. Only a superuser can grant rights or change another staff account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters

from trivia.admin.shared.confirming import RemovalAdmin, ask, is_confirmed
from trivia.admin.shared.guards import GuardedAdmin
from trivia.forms.accounts.accounts import SavePasswordMixin
from trivia.models import User
from trivia.rules.text import name_key
from trivia.services import erasing
from trivia.services.accounts import accounts, hosts, identities
from trivia.services.site import batches

SWITCHES = ("wants_reminders", "is_active", "is_host")
RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")
RIGHTS_NOTE = _(
    "Staff with no group and no permission can edit all content, add players and read their email "
    "addresses. Staff who are given any have those rights alone."
)


class NewPlayerForm(auth_forms.BaseUserCreationForm):
    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField}


class NewPlayerWithoutPasswordForm(forms.ModelForm):
    class Meta(NewPlayerForm.Meta):
        pass

    def save(self, commit: bool = True) -> User:
        self.instance.set_unusable_password()
        user: User = super().save(commit)
        return user


class SetPasswordForm(SavePasswordMixin, auth_forms.AdminPasswordChangeForm):
    pass


@admin.register(User)
class PlayerAdmin(RemovalAdmin, auth_admin.UserAdmin):
    add_form = NewPlayerForm
    change_password_form = SetPasswordForm
    list_display = ("__str__", "email", "is_active", "is_staff", "date_joined", "last_seen")
    list_filter = ("is_guest", "is_active", "is_host", "is_staff", "is_superuser")
    search_fields = ("name_key", "email_key")
    search_help_text = _("Part of a name or an email address.")
    add_fieldsets = (
        (None, {"fields": ("username", "email", "password1", "password2", "is_host", "is_staff")}),
    )
    fieldsets = (
        (None, {"fields": ("username", "password", "email", *SWITCHES)}),
        (_("Rights"), {"fields": RIGHTS, "description": RIGHTS_NOTE}),
        (_("Record"), {"fields": ("date_joined", "last_seen")}),
    )
    actions = (*RemovalAdmin.actions, "make_hosts", "unmake_hosts", "unlink")
    removal_note = _(
        "Their games, scores, quizzes and groups are deleted with them, for good. "
        "A quiz or a group that has co-owners passes to the first of them. "
        "Questions they submitted to the bank stay."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request) & accounts.existing()

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            # Without a form, Django would print the password's hash.
            return (
                (None, {"fields": ("username", "email", "is_active", "is_host")}),
                *self.fieldsets[1:],
            )
        fieldsets = super().get_fieldsets(request, obj)
        if settings.TRIVIA_PASSWORDS:
            return fieldsets
        (title, options), *others = fieldsets
        fields = [name for name in options["fields"] if not str(name).startswith("password")]
        return ((title, {"fields": fields}), *others)

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if obj is None and not settings.TRIVIA_PASSWORDS:
            kwargs["form"] = NewPlayerWithoutPasswordForm
        return super().get_form(request, obj, change=change, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fields = ["date_joined", "last_seen"]
        is_own = obj == request.user
        if is_own or not request.user.is_superuser:
            fields += RIGHTS
        # Nobody can deactivate their own account, so the last admin cannot lock everyone out.
        return [*fields, "is_active"] if is_own else fields

    def normalise_search(self, search: str) -> str:
        return name_key(search)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        may_touch = obj is None or obj == request.user or _may_manage(request, obj)
        return may_touch and not (obj and obj.is_guest) and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        may_touch = obj is None or (obj != request.user and _may_manage(request, obj))
        return may_touch and super().has_delete_permission(request)

    @method_decorator(sensitive_post_parameters())
    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Need only the right to add. Django also wants the right to change players."""
        return self.changeform_view(request, None, form_url, extra_context)

    def response_add(self, request: HttpRequest, obj: User, *args: Any, **kwargs: Any) -> Any:
        """Go on to the new player's page only if this member of staff may edit it."""
        pages: Any = auth_admin.UserAdmin if self.has_change_permission(request) else GuardedAdmin
        return pages.response_add(self, request, obj, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, form, *args, **kwargs)
        user = form.instance
        is_unlimited = not (user.groups.exists() or user.user_permissions.exists())
        if {*RIGHTS} & {*form.changed_data} and is_unlimited and is_plain_staff(user):
            self.message_user(request, RIGHTS_NOTE, messages.WARNING)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        accounts.save(obj)

    @admin.action(description=_("Give the host role"), permissions=["change"])
    def make_hosts(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        count = hosts.set_role(rows, is_host=True)
        text = ngettext(
            "%(count)d player has the host role.", "%(count)d players have the host role.", count
        )
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    @admin.action(description=_("Take the host role away"), permissions=["change"])
    def unmake_hosts(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        count = hosts.set_role(rows, is_host=False)
        text = ngettext(
            "%(count)d player is without the host role.",
            "%(count)d players are without the host role.",
            count,
        )
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    @admin.action(description=_("Unlink from single sign-on"), permissions=["unlink"])
    def unlink(self, request: HttpRequest, rows: QuerySet[User]) -> HttpResponse | None:
        if not is_confirmed(request):
            note = _("Their next sign-in makes a new account, unless they link this one again.")
            title, button = _("Are you sure?"), _("Unlink")
            return ask(self, request, rows, title=title, button=button, note=note)
        linked = list(rows.filter(identities__issuer=settings.TRIVIA_OIDC_URL))
        for user in linked:
            identities.remove(user)
        text = ngettext("Unlinked %(count)d player.", "Unlinked %(count)d players.", len(linked))
        self.message_user(request, text % {"count": len(linked)}, messages.SUCCESS)
        return None

    def has_unlink_permission(self, request: HttpRequest) -> bool:
        return bool(settings.TRIVIA_OIDC_URL) and request.user.is_superuser

    def remove(self, request: HttpRequest, rows: QuerySet[User]) -> None:
        deleted, pace = 0, batches.Pace()
        for user in rows:
            if self.has_delete_permission(request, user):
                self.log_deletions(request, User.objects.filter(pk=user.pk))
                accounts.withdraw(user)
                pace.give_way()
                deleted += 1
            else:
                refusal = _("“%s” was kept: you cannot delete that account here.")
                self.message_user(request, refusal % user, messages.ERROR)
        erasing.finish()
        if deleted:
            text = ngettext("Deleted %(count)d player.", "Deleted %(count)d players.", deleted)
            self.message_user(request, text % {"count": deleted}, messages.SUCCESS)


def is_plain_staff(user: User) -> bool:
    """Whether the user is staff but not a superuser."""
    return user.is_staff and not user.is_superuser


def _may_manage(request: HttpRequest, user: User) -> bool:
    """Only a superuser may edit staff, since setting a password or email takes over an account."""
    return request.user.is_superuser or not (user.is_staff or user.is_superuser)
