"""My quizzes: the list, its search and its folders."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from trivia.forms.quizzes.library import QuizFilterForm
from trivia.forms.quizzes.quizzes import NewQuizForm
from trivia.models import Group, Quiz
from trivia.services.quizzes import folders, library, searching
from trivia.views.base import FormPage
from trivia.views.shared.permissions import HostRequiredMixin
from trivia.views.shared.time_zones import InOwnZoneMixin

# A shorter list is taken in at a glance, and shows no search box.
SEARCH_FROM = 5


class ListView(InOwnZoneMixin, HostRequiredMixin, FormPage):
    """With `?group=KEY`, each quiz leads straight to assigning it to that group."""

    form_class = NewQuizForm
    template_name = "quizzes/list.html"

    @cached_property
    def filters(self) -> QuizFilterForm:
        form = QuizFilterForm(self.request.GET)
        form.is_valid()
        return form

    @cached_property
    def folder(self) -> str:
        return folders.spelling(self.account, self.filters.cleaned_data.get("folder", ""))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        mine = Quiz.objects.run_by(self.account).annotate(length=Count("questions"))
        quizzes = list(mine.prefetch_related("owner").defer("tickets").order_by("-changed_at"))
        words = self.filters.cleaned_data.get("q", "")
        in_folder = [quiz for quiz in quizzes if self.folder in ("", quiz.folder)]
        sizes = Counter(quiz.folder for quiz in quizzes)
        key = self.request.GET.get("group")
        group = Group.objects.run_by(self.account).filter(key=key).first() if key else None
        return super().get_context_data(
            group=group,
            all_url=reverse("quizzes:list", query={"group": group.key} if group else None),
            quizzes=searching.matching(in_folder, words),
            total=len(quizzes),
            filters=self.filters,
            words=words,
            shows_search=len(quizzes) >= SEARCH_FROM or "q" in self.request.GET,
            folder=self.folder,
            folders=[(name, sizes[name]) for name in folders.names(self.account)],
            **kwargs,
        )

    def form_valid(self, form: NewQuizForm) -> HttpResponse:
        quiz = library.create(self.account, folder=self.folder, **form.arguments)
        if "import" in self.request.POST:
            return redirect("quizzes:import", quiz.key)
        return redirect(quiz)
