"""Pages for editing the products of Guess the price, and read-only pages for its games."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from trivia.admin.games import GameAdmin
from trivia.admin.shared.base import BaseAdmin
from trivia.forms.media.files import FileFormMixin
from trivia.models import PriceGame, Product
from trivia.rules.price import tiles_fit
from trivia.services.price import products


class ProductForm(FileFormMixin, forms.ModelForm):
    def clean(self) -> dict[str, Any] | None:
        """Clear unedited tiles that lack a digit of the new price, so that new tiles are made."""
        price = self.cleaned_data.get("price")
        is_untouched = "tiles" not in self.changed_data
        if price and is_untouched and not tiles_fit(self.instance.tiles, f"{price:.2f}"):
            self.cleaned_data["tiles"] = ""
        return super().clean()


@admin.register(Product)
class ProductAdmin(BaseAdmin):
    form = ProductForm
    ordering = ("number",)
    list_display = ("number", "name", "price", "tiles", "version", "is_active")
    list_display_links = ("name",)
    list_filter = ("is_active",)
    search_fields = ("name",)
    fields = ("name", "description", "price", "tiles", "preview", "picture", "is_active")
    readonly_fields = ("preview",)

    def has_delete_permission(self, request: HttpRequest, obj: Product | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Product, form: Any, change: bool) -> None:
        products.save(obj)

    @admin.display(description=_("shown as"))
    def preview(self, product: Product) -> str:
        if product.pk is None:
            return "-"
        return format_html('<img src="{}" alt="" height="120">', product.offer().image_url)


@admin.register(PriceGame)
class PriceGameAdmin(GameAdmin):
    list_filter = ()
    inlines = ()  # type: ignore[assignment]
