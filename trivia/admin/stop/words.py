"""Stop!'s categories and their valid answers."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from trivia.admin.shared.confirming import RemovalAdmin
from trivia.admin.shared.pages import NO_RELABELLING, may_list, may_set_language
from trivia.admin.shared.word_lists import WordListAdmin
from trivia.forms.games import LanguageField
from trivia.models import ValidAnswer, WordCategory
from trivia.rules import stop as rules
from trivia.rules.errors import NotAllowed
from trivia.services.stop import playable, words
from trivia.services.transfer import word_import
from trivia.wording import as_form_error


class CategoryForm(forms.ModelForm):
    language = LanguageField()

    def clean_name(self) -> str:
        with as_form_error():
            return word_import.check_category(self.cleaned_data["name"])


@admin.register(WordCategory)
class WordCategoryAdmin(RemovalAdmin):
    form = CategoryForm
    ordering = ("pk",)
    fields = ("name", "language", "is_active")
    removal_note = _(
        "Their answers and suggestions are deleted with them. "
        "A category that has been played is only deactivated."
    )

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        link = ["answers_link"] if may_list(request, ValidAnswer) else []
        return ["name", "is_active", "lacks", *link, "language"]

    @admin.display(description=_("letters without an answer"))
    def lacks(self, category: WordCategory) -> str:
        return " ".join(playable.missing_letters(category))

    @admin.display(description=_("answers"))
    def answers_link(self, category: WordCategory) -> str:
        url = reverse("admin:trivia_validanswer_changelist")
        return format_html(
            '<a href="{}?category__id__exact={}">{}</a>', url, category.pk, _("Show")
        )

    def save_model(self, request: HttpRequest, obj: WordCategory, form: Any, change: bool) -> None:
        words.save_category(obj)

    def remove(self, request: HttpRequest, rows: QuerySet[WordCategory]) -> None:
        for category in rows:
            with transaction.atomic():
                if words.remove_category(category):
                    self.log_deletions(request, [category])  # type: ignore[arg-type]
                    text, level = _("Deleted “%s”."), messages.SUCCESS
                else:
                    self.log_change(request, category, "Deactivated.")
                    text = _("“%s” has been played, so it was deactivated, not deleted.")
                    level = messages.WARNING
            self.message_user(request, text % category, level)

    def follow_up(self) -> list[str]:
        return word_import.stop_warnings()


class AnswerForm(forms.ModelForm):
    other_name_for = forms.CharField(
        label=_("Other name for"),
        required=False,
        max_length=rules.MAX_WORD,
        help_text=_("A listed answer that is the same thing: “United States” for “USA”."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial.setdefault("other_name_for", getattr(self.instance, "main_name", None))

    def clean_text(self) -> str:
        if "|" in self.cleaned_data["text"]:
            raise ValidationError(_("Add one name at a time, and use “Other name for”."))
        with as_form_error():
            return words.check_word(self.cleaned_data["text"])

    def clean(self) -> None:
        if self.errors:
            return
        data, stored = self.cleaned_data, self.instance
        category = data.get("category") or stored.category
        with as_form_error():
            words.check_is_new(
                ValidAnswer(pk=stored.pk, key=stored.key, category=category, text=data["text"])
            )
        name = data["other_name_for"]
        data["main"] = ValidAnswer.objects.matching(category, name) if name else None
        if name and not data["main"]:
            text = _("“%s” is not listed in this category. Add it first.")
            self.add_error("other_name_for", text % name)


@admin.register(ValidAnswer)
class ValidAnswerAdmin(WordListAdmin):
    form = AnswerForm
    ordering = ("category_id", "key")
    list_display = ("text", "category", "other_name_for", "is_well_known")
    list_filter = ("category", "is_well_known")
    list_select_related = ()
    fields = ("category", "text", "other_name_for", "is_well_known")
    search_fields = ("key",)
    removal_note = _("Their other names stay, and so do the points scored with them.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ValidAnswer]:
        main = ValidAnswer.objects.filter(category=OuterRef("category"), key=OuterRef("main_key"))
        main_name = Subquery(main.exclude(pk=OuterRef("pk")).values("text"))
        answers: QuerySet[ValidAnswer] = super().get_queryset(request)
        return answers.prefetch_related("category").annotate(main_name=main_name)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("category",) if obj else ()

    def normalise_search(self, search: str) -> str:
        return rules.key(search)

    @admin.display(description=_("other name for"))
    def other_name_for(self, answer: Any) -> str:
        return answer.main_name or ""

    def save_model(self, request: HttpRequest, obj: ValidAnswer, form: Any, change: bool) -> None:
        words.save(obj, other_name_for=form.cleaned_data["main"])

    def delete_words(self, rows: QuerySet[ValidAnswer]) -> int:
        return words.delete(rows)

    def category_names(self) -> list[str]:
        return list(WordCategory.objects.values_list("name", flat=True))

    def import_words(self, request: HttpRequest, **cleaned: Any) -> word_import.Outcome:
        may_add = request.user.has_perm("trivia.add_wordcategory")
        stored = words.category_for_import(cleaned["category"], cleaned["language"])
        is_relabelled = stored and not stored.language
        if is_relabelled and not may_set_language(request, WordCategory, cleaned["language"]):
            raise NotAllowed(NO_RELABELLING, category=str(stored))
        if not (may_add or stored):
            raise NotAllowed(gettext_noop("You may not add categories. Pick one that exists."))
        return word_import.into_stop(**cleaned)

    def follow_up(self) -> list[str]:
        return word_import.stop_warnings()
