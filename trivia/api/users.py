"""Creating a user, which the clue trivia and Hangman APIs both offer."""

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from ninja import Status
from pydantic import BaseModel

from trivia.api.access import optional_caller
from trivia.api.base import Message, Text, example
from trivia.arrival import arrival_time
from trivia.models import User
from trivia.rules.errors import BadInput, NotAllowed, Taken
from trivia.services.accounts import accounts
from trivia.services.site import rate_limits


class NewUser(BaseModel):
    model_config = example(user_name="Ann", email="ann@example.com")

    user_name: Text
    email: Text | None = None
    password: Text | None = None


class NewUserWithEmail(NewUser):
    email: Text


class Welcome(Message):
    token: str


def create(request: HttpRequest, new: NewUser) -> Status:
    creator = optional_caller(request)
    is_by_staff = creator and creator.is_staff and creator.has_perm("trivia.add_user")
    if not settings.TRIVIA_PASSWORDS and (new.password or not is_by_staff):
        raise NotAllowed(
            "Passwords are switched off: only a staff token can create users, with no password."
        )
    if not is_by_staff:
        if settings.TRIVIA_SIGNUP != "open":
            raise NotAllowed("Sign-up is closed: only a staff token can create users.")
        network = rate_limits.network_of(request.META.get("REMOTE_ADDR", ""))
        rate_limits.NEW_USERS.consume(network, arrival_time(request))
    user = _checked(new)
    token = accounts.save_with_token(user)
    return Status(201, Welcome(message=f"User {user} created.", token=token))


def _checked(new: NewUser) -> User:
    name = User.normalize_username(new.user_name.strip())
    user = User(username=name, email=(new.email or "").strip())
    for check, refusal in ((user.clean_fields, BadInput), (user.validate_unique, Taken)):
        try:
            check(exclude={"password", "name_key", "email_key"})
        except ValidationError as error:
            field, problems = next(iter(error.message_dict.items()))
            field = "user_name" if field == "username" else field
            raise refusal("%(field)s: %(problem)s", field=field, problem=problems[0]) from None
    if new.password:
        try:
            validate_password(new.password, user)
        except ValidationError as error:
            raise BadInput("password: %(problem)s", problem=error.messages[0]) from None
    user.set_password(new.password or None)
    return user
