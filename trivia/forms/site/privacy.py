"""The admin's choices about privacy."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.services.site import notices, report_expiry

_NOTICE_HELP = _(
    "Every page links to it once it is written. Use plain text or Markdown, or give just the "
    "https:// address of a page elsewhere."
)


def _notice_field(name: str) -> forms.CharField:
    return forms.CharField(
        label=notices.NOTICES[name],
        help_text=_NOTICE_HELP,
        max_length=notices.MAX_LENGTH,
        required=False,
        show_hidden_initial=True,
        widget=forms.Textarea(attrs={"class": "vLargeTextField", "dir": "auto"}),
    )


class PrivacyForm(forms.Form):
    """Each field also sends what it held at first, so that a second tab undoes nothing."""

    privacy_notice = _notice_field("privacy")
    legal_notice = _notice_field("legal")
    leaderboards_need_account = forms.BooleanField(
        label=_("Show the leaderboards only to those who are signed in"),
        required=False,
        show_hidden_initial=True,
    )
    report_days = forms.IntegerField(
        label=_("Delete reports after (days)"),
        help_text=_(
            "Counted from when a room or an assignment closed or was last played, even if it is "
            "still open. Its grades leave the gradebook and the league too. Leave this empty to "
            "keep reports."
        ),
        min_value=1,
        max_value=report_expiry.MAX_DAYS,
        required=False,
        show_hidden_initial=True,
    )
    # This holds the number of days that the admin has been warned about.
    warned_of = forms.CharField(widget=forms.HiddenInput, required=False)

    def clean(self) -> dict[str, Any]:
        days = self.cleaned_data.get("report_days")
        is_new = days and "report_days" in self.changed_data
        if is_new and self.cleaned_data.get("warned_of") != str(days):
            self._warn_of_deletions(days)
        return self.cleaned_data

    def _warn_of_deletions(self, days: Any) -> None:
        if count := report_expiry.expired(timezone.now(), days).count():
            self.data = {**dict(self.data.items()), "warned_of": str(days)}
            warning = ngettext(
                "%(count)d report is already older than that, and will be deleted for good within "
                "a day. Nothing is saved yet: press Save again to go ahead.",
                "%(count)d reports are already older than that, and will be deleted for good "
                "within a day. Nothing is saved yet: press Save again to go ahead.",
                count,
            )
            self.add_error(None, warning % {"count": count})
