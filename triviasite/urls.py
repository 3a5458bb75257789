from django.apps import apps
from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    # The site's URLs come first, because they override the admin's sign-in page.
    path("", include("trivia.urls")),
    path("admin/", admin.site.urls),
]

handler400 = "triviasite.web.outages.bad_request"
handler500 = "triviasite.web.outages.server_error"

if apps.is_installed("debug_toolbar"):
    urlpatterns.append(path("__debug__/", include("debug_toolbar.urls")))
