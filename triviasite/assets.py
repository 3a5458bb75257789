"""Which static files are collected."""

from django.contrib.staticfiles import apps


class StaticFilesConfig(apps.StaticFilesConfig):
    """Leaves out what django-bootstrap-static, django-ninja and ziamath ship and no page uses."""

    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        "*.py",
        "__pycache__",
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
