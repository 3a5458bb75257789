"""Django's groups, which give rights to staff. They are not the groups of a class or league."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trivia.admin.players import is_plain_staff
from trivia.admin.shared.guards import GuardedAdmin
from trivia.models import User

admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(GuardedAdmin, auth_admin.GroupAdmin):
    """Only a superuser may edit groups, because staff could otherwise raise their own rights."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Refuse to delete a group that is the only one of some member of staff.

        Staff who have no group and no permission can edit all content.
        """
        *found, protected = super().get_deleted_objects(objs, request)
        others = Group.objects.exclude(pk__in=[group.pk for group in objs])
        members = User.objects.filter(groups__in=objs, user_permissions=None).distinct()
        text = _("%s, who has no other rights, and would then be able to edit all content")
        freed = filter(is_plain_staff, members.exclude(groups__in=others))
        return (*found, [*protected, *(text % user for user in freed)])
