from django.urls import path

from characters.views import home, roster, screens

app_name = "characters"
urlpatterns = [
    path("characters/<uuid:pk>/build/<slug:slug>/", screens.step, name="step"),
    path("characters/<uuid:pk>/", screens.sheet, name="sheet"),
    path("characters/<uuid:pk>/details/", screens.details, name="details"),
    path("characters/<uuid:pk>/file/", roster.download, name="download"),
    path("characters/<uuid:pk>/rename/", roster.rename, name="rename"),
    path("characters/<uuid:pk>/duplicate/", roster.duplicate, name="duplicate"),
    path("characters/<uuid:pk>/delete/", roster.delete, name="delete"),
    path("characters/<uuid:pk>/restore/", roster.restore, name="restore"),
    path("characters/", roster.my_characters, name="list"),
    path("new/<slug:game>/", home.start, name="start"),
    path("samples/<slug:game>/<slug:slug>/", home.sample, name="sample"),
    path("samples/<slug:game>/<slug:slug>/copy/", home.copy_sample, name="copy_sample"),
    path("", home.home, name="home"),
]
