"""The host's forms for putting a room into a group's gradebook."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from trivia.forms.rooms.opening import GroupField
from trivia.models import Group, Member, Team, User
from trivia.rules.groups import member_names
from trivia.rules.text import name_key
from trivia.services.rooms.members import SeatOrTeam


class PickGroupForm(forms.Form):
    group = GroupField(empty_label=None)

    def __init__(self, host: User, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        fields: Any = self.fields
        fields["group"].limit_to(host)


class Row(NamedTuple):
    holder: SeatOrTeam
    field: forms.BoundField
    is_team: bool


def field_name(holder: SeatOrTeam) -> str:
    return f"{'team' if isinstance(holder, Team) else 'seat'}_{holder.pk}"


class MembersForm(forms.Form):
    """A member's name for each seat or team that is `shown`. The fields share one list of names.

    Only what the host has changed is saved, so an old tab cannot undo a link that was made since.
    """

    def __init__(
        self,
        group: Group,
        holders: Sequence[SeatOrTeam],
        shown: Sequence[SeatOrTeam],
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.shown = shown
        self.members = {each.pk: each for each in group.members.order_by("name_key")}
        found = member_names.matches(
            {each: str(each) for each in holders if not each.member_id},
            {pk: each.name for pk, each in self.members.items()},
            {each.member_id for each in holders if each.member_id},
        )
        self.matches = {each: self.members[found[each]] for each in shown if each in found}
        for holder in shown:
            attrs = {"class": "form-control", "list": "members", "autocomplete": "off"}
            if match := self.matches.get(holder):
                attrs["placeholder"] = _("%(name)s?") % {"name": match}
            self.fields[field_name(holder)] = forms.CharField(
                required=False,
                initial=holder.member.name if holder.member else "",
                show_hidden_initial=True,
                widget=forms.TextInput(attrs | {"dir": "auto"}),
            )

    def rows(self) -> Iterator[Row]:
        return (Row(each, self[field_name(each)], isinstance(each, Team)) for each in self.shown)

    def clean(self) -> dict[str, Any]:
        by_key = {name_key(each.name): each for each in self.members.values()}
        wanted: dict[SeatOrTeam, Member | None] = {}
        for holder in self.shown:
            name = field_name(holder)
            if name in self.changed_data and name in self.cleaned_data:
                typed = self.cleaned_data[name]
                wanted[holder] = by_key.get(name_key(typed))
                if typed and not wanted[holder]:
                    self.add_error(name, _("The group has no member of that name."))
        if "match" in self.data:
            typed_in = set(wanted.values())
            wanted = {row: m for row, m in self.matches.items() if m not in typed_in} | wanted
        return {"wanted": wanted}
