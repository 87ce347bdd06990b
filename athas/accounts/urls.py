"""Only the pages that work with no mail server."""

from allauth.account import views as allauth
from django.urls import path

from athas.accounts import tokens, views

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", allauth.login, name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("signup/", allauth.signup, name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("tokens/", tokens.tokens, name="account_tokens"),
    path("tokens/<int:pk>/revoke/", tokens.revoke, name="account_revoke"),
]
