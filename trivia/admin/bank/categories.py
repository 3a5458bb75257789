from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia.admin.shared.confirming import RemovalAdmin
from trivia.admin.shared.pages import may_list
from trivia.forms.games import LanguageField
from trivia.models import Category, Question
from trivia.rules.text import name_key
from trivia.services import bank
from trivia.services.bank import questions


class CategoryForm(forms.ModelForm):
    language = LanguageField()


@admin.register(Category)
class CategoryAdmin(RemovalAdmin):
    form = CategoryForm
    ordering = ("name_key",)
    search_fields = ("name_key",)
    removal_note = _("A category that holds any question, even a retired one, is kept.")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        index = bank.index()
        url = reverse("admin:trivia_question_changelist")

        @admin.display(description=_("playable questions"))
        def playable(category: Category) -> str:
            return format_html(
                '<a href="{}?category__id__exact={}&amp;status={}">{}</a>',
                url,
                category.pk,
                Question.Status.APPROVED,
                index.count(category),
            )

        return ["name", *([playable] if may_list(request, Question) else []), "language"]

    def normalise_search(self, search: str) -> str:
        return name_key(search)

    def save_model(self, request: HttpRequest, obj: Category, form: Any, change: bool) -> None:
        questions.save_category(obj)

    def remove(self, request: HttpRequest, rows: QuerySet[Category]) -> None:
        for category in rows:
            if self._delete(request, category):
                self.message_user(request, _("Deleted “%s”.") % category, messages.SUCCESS)
            else:
                self.message_user(request, _why_kept(request, category), messages.ERROR)

    @transaction.atomic
    def _delete(self, request: HttpRequest, category: Category) -> bool:
        is_deleted = questions.remove_category(category)
        if is_deleted:
            self.log_deletions(request, [category])  # type: ignore[arg-type]
        return is_deleted


def _why_kept(request: HttpRequest, category: Category) -> str:
    counts = category.questions.order_by("status").values_list("status").annotate(Count("pk"))
    advice = (
        gettext('<a href="{url}">Move them to another category</a> first.')
        if request.user.has_perm("trivia.change_question")
        else gettext("Someone who may change questions must move them first.")
    )
    return format_html(
        gettext("“{name}” was kept, as it still holds questions ({counts}).") + " " + advice,
        name=category,
        counts=", ".join(f"{Question.Status(status).label}: {count}" for status, count in counts),
        url=f"{reverse('admin:trivia_question_changelist')}?category__id__exact={category.pk}",
    )
