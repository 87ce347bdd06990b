from django.urls import path

from characters.views import compendium, dice, home, roster, screens

app_name = "characters"
urlpatterns = [
    path("characters/<uuid:pk>/build/<slug:slug>/", screens.step, name="step"),
    path("characters/<uuid:pk>/", screens.sheet, name="sheet"),
    path("characters/<uuid:pk>/play/<slug:slug>/", screens.play, name="play"),
    path("characters/<uuid:pk>/roll/", dice.for_character, name="roll"),
    path("characters/<uuid:pk>/update/", screens.update, name="update"),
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
    path("samples/<slug:game>/<slug:slug>/roll/", dice.for_sample, name="roll_sample"),
    path("dice/<slug:game>/", dice.for_anyone, name="dice"),
    path("compendium/", compendium.search, name="compendium"),
    path("compendium/<slug:game>/rulings/", compendium.rulings, name="rulings"),
    path("compendium/<slug:game>/<slug:kind>/<slug:slug>/", compendium.article, name="article"),
    path("", home.home, name="home"),
]
