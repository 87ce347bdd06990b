from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from athas import views
from athas.api import api

# The admin signs in through the site's own page, which is throttled.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Athas admin"

handler400 = "athas.middleware.bad_request"
handler404 = "characters.views.roster.not_found"
handler500 = "athas.middleware.server_error"

urlpatterns = [
    path("", include("characters.urls")),
    path("", include("characters.parties.urls")),
    path("accounts/", include("athas.accounts.urls")),
    path("admin/catalog/", include("athas.editors.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("healthz", views.healthz),
]
