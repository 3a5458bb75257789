from django.urls import path

from trivia.views.accounts import accounts, passwords, sign_on, signing_in, tokens

urlpatterns = [
    path("", accounts.AccountView.as_view(), name="account"),
    path("signup/", signing_in.SignUpView.as_view(), name="signup"),
    path("login/", signing_in.SignInView.as_view(), name="login"),
    path("logout/", signing_in.SignOutView.as_view(), name="logout"),
    path("sign-on/", sign_on.StartView.as_view(), name="sign-on"),
    path("sign-on/callback/", sign_on.CallbackView.as_view(), name="sign-on-callback"),
    path("sign-on/link/", sign_on.LinkView.as_view(), name="link-sign-on"),
    path("sign-on/unlink/", sign_on.UnlinkView.as_view(), name="unlink-sign-on"),
    path("one-time/<slug:token>/", signing_in.SignInLinkView.as_view(), name="sign-in-link"),
    path("tokens/", tokens.TokensView.as_view(), name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.RevokeView.as_view(), name="revoke-token"),
    path("data/", accounts.DownloadView.as_view(), name="download-data"),
    path("delete/", accounts.DeleteView.as_view(), name="delete-account"),
    path("first-admin/<slug:token>/", signing_in.FirstAdminView.as_view(), name="first-admin"),
    path("unsubscribe/<token>/", accounts.UnsubscribeView.as_view(), name="unsubscribe"),
    path("password_change/", passwords.ChangeView.as_view(), name="password_change"),
    path("password_reset/", passwords.ResetView.as_view(), name="password_reset"),
    path(
        "reset/<uidb64>/<token>/",
        passwords.ResetConfirmView.as_view(),
        name="password_reset_confirm",
    ),
]
