from trivia.models import User


def test_an_account_keeps_the_language_of_its_last_page_that_asked_for_one(owner):
    def stored_after(path, **headers):
        owner.get(path, headers=headers)
        return User.objects.get(pk=owner.user.pk).language

    assert stored_after("/", accept_language="de") == "de"
    assert stored_after("/") == "de"
    assert stored_after("/api/docs", accept_language="fr") == "de"
    assert stored_after("/", accept_language="fr") == "fr"
