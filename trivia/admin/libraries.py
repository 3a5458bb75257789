"""The admin pages of django-q2 and django-axes, registered again with our input checks."""

from importlib import import_module

from django import forms
from django.apps import apps
from django.contrib import admin
from django.db import models

from trivia.admin.shared.guards import GuardedAdmin


class LibraryAdmin(GuardedAdmin):
    formfield_overrides = {
        # Django's separate date and time inputs have no labels for screen readers.
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local", "step": 1}),
        },
    }


for _label in ("django_q", "axes"):
    import_module(f"{_label}.admin")
    for _model in filter(admin.site.is_registered, apps.get_app_config(_label).get_models()):
        _theirs = type(admin.site.get_model_admin(_model))
        admin.site.unregister(_model)
        admin.site.register(_model, type(_theirs.__name__, (LibraryAdmin, _theirs), {}))
