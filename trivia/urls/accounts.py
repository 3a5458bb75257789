from django.contrib.auth.decorators import login_not_required
from django.urls import path

from trivia.views.accounts import accounts, passwords, sign_on, signing_in, tokens

urlpatterns = [
    path("", accounts.AccountView.as_view(), name="account"),
    path("signup/", login_not_required(signing_in.SignUpView.as_view()), name="signup"),
    path("login/", login_not_required(signing_in.SignInView.as_view()), name="login"),
    path("logout/", login_not_required(signing_in.SignOutView.as_view()), name="logout"),
    path("sign-on/", login_not_required(sign_on.StartView.as_view()), name="sign-on"),
    path(
        "sign-on/callback/",
        login_not_required(sign_on.CallbackView.as_view()),
        name="sign-on-callback",
    ),
    path("sign-on/link/", sign_on.LinkView.as_view(), name="link-sign-on"),
    path("sign-on/unlink/", sign_on.UnlinkView.as_view(), name="unlink-sign-on"),
    path(
        "one-time/<slug:token>/",
        login_not_required(signing_in.SignInLinkView.as_view()),
        name="sign-in-link",
    ),
    path("tokens/", tokens.TokensView.as_view(), name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.RevokeView.as_view(), name="revoke-token"),
    path("data/", accounts.DownloadView.as_view(), name="download-data"),
    path(
        "first-admin/<slug:token>/",
        login_not_required(signing_in.FirstAdminView.as_view()),
        name="first-admin",
    ),
    path(
        "unsubscribe/<token>/",
        login_not_required(accounts.UnsubscribeView.as_view()),
        name="unsubscribe",
    ),
    # These two require an account themselves, but must answer a repeat that has lost its session.
    path("delete/", login_not_required(accounts.DeleteView.as_view()), name="delete-account"),
    path(
        "password_change/",
        login_not_required(passwords.ChangeView.as_view()),
        name="password_change",
    ),
    path(
        "password_reset/", login_not_required(passwords.ResetView.as_view()), name="password_reset"
    ),
    path(
        "reset/<uidb64>/<token>/",
        login_not_required(passwords.ResetConfirmView.as_view()),
        name="password_reset_confirm",
    ),
]
