"""Forms that take pictures or clips."""

from typing import Any

from django import forms


class FileFormMixin(forms.BaseForm):
    """Asks for files again after an error, because a browser empties the file inputs.

    Each file field has its own words for that, in `choose_again`.
    """

    def __init__(self, *args: Any, keeps_files: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A form sent by JavaScript keeps its files, because the page is not reloaded.
        self.keeps_files = keeps_files

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors:
            self.ask_for_files_again()

    def add_error(self, field: str | None, error: Any) -> None:
        super().add_error(field, error)
        if field is None:  # A service's refusal is added after `full_clean` has run.
            self.ask_for_files_again()

    def ask_for_files_again(self) -> None:
        if self.keeps_files:
            return
        for name, field in self.fields.items():
            was_sent = self.add_prefix(name) in self.files
            if was_sent and name not in self.errors and hasattr(field, "choose_again"):
                self.add_error(name, field.choose_again)
