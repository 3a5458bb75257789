from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.games import GAMES, Board
from trivia.models import Standing
from trivia.services import standings
from trivia.views.base import AccountRequiredMixin, PageMixin, local_url
from trivia.views.shared.paging import page_of

OVERVIEW_ROWS = 10


class BoardsMixin(PageMixin):
    def best_first(self, board: Board) -> QuerySet[Standing]:
        return Standing.objects.on(board.key()).best_first().select_related("user")

    def top(self, board: Board) -> dict[str, Any]:
        return self.table(board, list(self.best_first(board)[:OVERVIEW_ROWS]))

    def table(self, board: Board, rows: list[Standing], ahead: int = 0) -> dict[str, Any]:
        """Return a board's context, with the player's own standing added if it is not in `rows`."""
        placed = standings.with_places(rows, ahead)
        own = None
        if self.player and all(row.user_id != self.player.pk for row in rows):
            own = standings.own_place(self.player, board.key())
        return {"board": board, "rows": placed, "own": own}


class BoardsPage(BoardsMixin, TemplateView):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not standings.may_see(self.player):
            messages.info(request, _("Sign in to see the leaderboards."))
            return redirect_to_login(request.get_full_path())
        return super().get(request, *args, **kwargs)


class OverviewView(BoardsPage):
    template_name = "standings/overview.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        sections = [
            (game, [self.top(board) for board in game.boards])
            for game in GAMES.values()
            if game.boards
        ]
        return super().get_context_data(sections=sections, **kwargs)


class BoardView(BoardsPage):
    template_name = "standings/board.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        boards = {board.slug: (game, board) for game in GAMES.values() for board in game.boards}
        if kwargs["slug"] not in boards:
            raise Http404
        game_type, board = boards[kwargs["slug"]]
        page = page_of(self.best_first(board), self.request)
        table = self.table(board, page.rows, page.rows_before)
        return super().get_context_data(game_type=game_type, page=page, table=table, **kwargs)


class SwitchView(AccountRequiredMixin, PageMixin):
    def get(self, request: HttpRequest) -> HttpResponse:
        """Signing in leads back here if the session had ended before the press."""
        return redirect("account")

    def post(self, request: HttpRequest) -> HttpResponse:
        standings.switch(self.account, is_shown="shown" in request.POST)
        return HttpResponseRedirect(local_url(request, request.POST.get("next")))
