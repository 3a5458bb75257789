"""Password hashers that limit how many hashes one process computes at once."""

from threading import BoundedSemaphore
from typing import Any

from django.contrib.auth import hashers

MAX_AT_ONCE = 2

_slots = BoundedSemaphore(MAX_AT_ONCE)


class Argon2Hasher(hashers.Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends. Django's own takes 100 MB and eight threads."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _slots:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _slots:
            return super().verify(password, encoded)


class PBKDF2Hasher(hashers.PBKDF2PasswordHasher):
    def encode(self, *args: Any, **kwargs: Any) -> str:
        # Checking a password encodes it too.
        with _slots:
            return super().encode(*args, **kwargs)
