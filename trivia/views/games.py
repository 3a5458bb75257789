"""Base classes for the four pages of every game: start, the game itself, a move and cancel."""

from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from trivia.games import GameType
from trivia.models import Game, User
from trivia.services import games
from trivia.views.base import FormPage, PageMixin
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.language_notes import LanguageNoteMixin


class StartView(LanguageNoteMixin, FormPage):
    game_type: ClassVar[GameType]

    def start(self, player: User, **options: Any) -> Game:
        raise NotImplementedError

    def chosen(self, *names: str) -> dict[str, str]:
        """The options as a link has preset them, or as a refused form had them."""
        sent = self.request.POST or self.request.GET
        return {name: sent.get(name, "") for name in names}

    def get_initial(self) -> dict[str, Any]:
        """Let a link's query string preset the options, but never the idempotency key."""
        return {name: value for name, value in self.request.GET.items() if name != "ticket"}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(game_type=self.game_type, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        return redirect(self.start(self.player_or_new_guest(), **form.cleaned_data))


class OwnGameMixin(PageMixin):
    """The base of the views at a game's own URL and below it, which only its player may use."""

    model: ClassVar[type[Game]]

    @property
    def owner(self) -> User:
        if self.player is None:
            raise Http404
        return self.player

    @property
    def key(self) -> str:
        return str(self.kwargs["key"])

    @cached_property
    def game(self) -> Any:
        return games.find(self.model, self.owner, self.key)

    def get_refusal_url(self) -> str:
        return self.game_url

    @property
    def game_url(self) -> str:
        before_key = self.request.path.partition(f"/{self.key}/")[0]
        return f"{before_key}/{self.key}/"


class GameView(OwnGameMixin, TemplateView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # A reminder's link may be opened in a browser that is not signed in.
        if "resume" in request.GET and (self.player is None or self.player.is_guest):
            return redirect_to_login(request.path)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(game=self.game, game_url=self.game_url, **kwargs)


class MoveView(OwnGameMixin):
    """A POST that makes one move and redirects to the game, so Back and reload are safe."""

    form_class: ClassVar[type[Form]] = Form

    def move(self, **fields: Any) -> None:
        raise NotImplementedError

    def get(self, request: HttpRequest, key: str) -> HttpResponseBase:
        games.find(self.model, self.owner, key)
        return redirect(self.game_url)

    def post(self, request: HttpRequest, key: str) -> HttpResponseBase:
        form = self.form_class(request.POST)
        if form.is_valid():
            self.move(**form.cleaned_data)
            return redirect(self.game_url)
        games.find(self.model, self.owner, key)
        field, errors = next(iter(form.errors.items()))
        return self.refuse(f"{form[field].label}: {errors[0]}")


class CancelView(DeleteMixin, OwnGameMixin, TemplateView):
    template_name = "cancel.html"
    done_message = _("The game is cancelled.")
    done_page = "home"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        games.check_can_cancel(self.game)
        return super().get_context_data(game=self.game, **kwargs)

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        games.check_can_cancel(self.game)
        self.remember_deletion()
        games.cancel(self.model, self.owner, key)
        return self.done()
