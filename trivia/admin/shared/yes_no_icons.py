"""Translates the alt text of the admin's tick and cross icons, which Django leaves as "True".

Django has no hook for this, so its private function is replaced. A test notices if it is renamed.
"""

from django.contrib.admin.templatetags import admin_list
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

_ICONS = {True: ("yes", _("Yes")), False: ("no", _("No")), None: ("unknown", _("Not known"))}


def _icon(value: bool | None) -> str:
    name, alt = _ICONS[value]
    return format_html('<img src="{}" alt="{}">', static(f"admin/img/icon-{name}.svg"), alt)


admin_list._boolean_icon = _icon  # type: ignore[attr-defined]
