from itertools import count
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from trivia.forms.accounts.accounts import TokenForm
from trivia.services.accounts import tokens
from trivia.views.base import AccountRequiredMixin, FormPage, PageMixin


class TokensView(AccountRequiredMixin, FormPage):
    form_class = TokenForm
    template_name = "accounts/tokens.html"

    def get_initial(self) -> dict[str, Any]:
        taken = set(self.account.tokens.values_list("label", flat=True))
        labels = (_("Token %d") % number for number in count(1))
        return {"label": next(label for label in labels if label not in taken)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(tokens=self.account.tokens.order_by("-pk"), **kwargs)

    def form_valid(self, form: TokenForm) -> HttpResponse:
        """Show the token without a redirect, which would need the token to be stored somewhere."""
        label, ticket = form.cleaned_data["label"], form.cleaned_data["ticket"]
        token = tokens.create_once(self.account, label, self.now, ticket)
        blank = TokenForm(initial=self.get_initial())
        return self.render_to_response(self.get_context_data(form=blank, new_token=token))


class RevokeView(AccountRequiredMixin, PageMixin):
    def post(self, request: HttpRequest, token_id: int) -> HttpResponse:
        tokens.revoke(self.account, token_id)
        messages.info(request, _("The token is revoked."))
        return redirect("tokens")
