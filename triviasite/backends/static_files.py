"""Which static files are collected, and how they are stored."""

from django.contrib.staticfiles import apps
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFilesConfig(apps.StaticFilesConfig):
    """Leaves out the files that Django and the other libraries ship and no page uses."""

    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        "*.py",
        "__pycache__",
        "select2",
        "fontawesome",
        "ninja/redoc*",
        "bootstrap/css/bootstrap-*",
        "bootstrap/css/bootstrap.css*",
        "bootstrap/css/bootstrap.rtl.css*",
        "bootstrap/js/bootstrap.bundle.js*",
        "bootstrap/js/bootstrap.esm.*",
        "bootstrap/js/bootstrap.js*",
        "bootstrap/js/bootstrap.min.js*",
        "bootstrap/js/jquery*",
    ]


class HashedStaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, so that it is cached for good, and compresses it."""

    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # A command may render a template before anything has been collected.
        return str(super().stored_name(name)) if self.hashed_files else name
