import re

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from trivia.services.site import notices
from trivia.views.base import PageMixin

# A school may keep its notice on its own site.
ONLY_AN_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?(?:/\S{0,500})?")


class NoticeView(PageMixin):
    name = ""

    def get(self, request: HttpRequest) -> HttpResponse:
        text = notices.read(self.name)
        if not text:
            raise Http404
        if ONLY_AN_ADDRESS.fullmatch(text):
            return HttpResponseRedirect(text)
        context = {"title": notices.NOTICES[self.name], "html": notices.as_html(text)}
        return render(request, "notice.html", context)
