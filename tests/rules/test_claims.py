import pytest

from trivia.rules.claims import Claims


@pytest.mark.parametrize(
    ("rule", "claims", "expected"),
    [
        ("groups=teachers", {"groups": ["a", "teachers"]}, True),
        ("groups=teachers", {"groups": "teachers"}, True),
        ("groups=teachers", {"groups": "former teachers"}, False),
        ("groups=teachers", {"groups": [["teachers"], None]}, False),
        ("groups=teachers", {}, False),
        ("groups=heads | teachers", {"groups": ["teachers"]}, True),
        ("groups=cn=staff,o=school", {"groups": ["cn=staff,o=school"]}, True),
        ("teacher=true", {"teacher": True}, True),
        ("teacher=true", {"teacher": False}, False),
        ("level=2", {"level": 2}, True),
        ("realm_access.roles=teacher", {"realm_access": {"roles": ["teacher"]}}, True),
        ("realm_access.roles=teacher", {"realm_access": "teacher"}, False),
        ("access.quiz.example.roles=host", {"access": {"quiz.example": {"roles": ["host"]}}}, True),
        ("https://a.example/roles=host", {"https://a.example/roles": {"host": {}}}, True),
        ("email=a@b.example", {"email": "a@b.example", "email_verified": True}, True),
        ("email=a@b.example", {"email": "a@b.example"}, False),
    ],
)
def test_a_rule_applies_to_the_id_token_and_to_userinfo(rule, claims, expected):
    assert Claims(claims).satisfy(rule) == Claims({}, claims).satisfy(rule) == expected


def test_one_address_being_verified_says_nothing_of_another():
    claims = Claims({"email": "a@b.example"}, {"email": "c@d.example", "email_verified": True})
    assert not claims.is_email_verified
