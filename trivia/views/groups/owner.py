"""A host's groups."""

from django.views.generic import TemplateView

from trivia.views.groups.access import OwnGroupMixin


class GroupView(OwnGroupMixin, TemplateView):
    template_name = "groups/group.html"
