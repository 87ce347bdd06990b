from allauth.account import views as allauth
from django.urls import path

from athas.accounts import passwords, tokens, views

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.SignIn.as_view(), name="account_login"),
    path("logout/", views.sign_out, name="account_logout"),
    path("signup/", views.SignUp.as_view(), name="account_signup"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/", passwords.Change.as_view(), name="account_password"),
    path("reset/", passwords.Reset.as_view(), name="account_reset"),
    path("reset/<uidb64>/<token>/", passwords.Choose.as_view(), name="account_choose"),
    path("email/", views.email, name="account_address"),
    path("data.zip", views.download, name="account_data"),
    path("delete/", views.delete, name="account_delete"),
    path("tokens/", tokens.tokens, name="account_tokens"),
    path("tokens/<int:pk>/revoke/", tokens.revoke, name="account_revoke"),
]
