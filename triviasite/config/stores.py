"""The database and the cache."""

import hashlib
from pathlib import Path
from typing import Any

import environ

from triviasite.config import readers

POSTGRES_EXAMPLE = "postgres://user:password@host:5432/name"
REDIS_EXAMPLE = "redis://host:6379/0"


def database(data_dir: Path) -> dict[str, Any]:
    url = readers.url("DATABASE_URL", ("postgres", "postgresql"), POSTGRES_EXAMPLE)
    config = _postgres() if url else _sqlite(data_dir / "db.sqlite3")
    # Each thread of the pool keeps its connection, and replaces it if the server has restarted.
    return {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **config}


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails at once on a busy
            # database, instead of waiting for the lock.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            # With FULL, a commit is on the disk before it returns, so a power cut cannot undo it.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgres() -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(readers.text("DATABASE_URL"))
    if not config["NAME"]:
        raise readers.malformed("DATABASE_URL", POSTGRES_EXAMPLE)
    readers.require_extra("DATABASE_URL", extra="postgres", module="psycopg")
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    return config


def cache(secret_key: str) -> dict[str, Any]:
    url = readers.url("REDIS_URL", ("redis", "rediss", "unix"), REDIS_EXAMPLE)
    if url is None:
        return {
            "BACKEND": "django.core.cache.backends.db.DatabaseCache",
            "LOCATION": "trivia_cache",
            "OPTIONS": {"MAX_ENTRIES": 10_000},
        }
    if not (url.path if url.scheme == "unix" else url.hostname):
        raise readers.malformed("REDIS_URL", REDIS_EXAMPLE)
    readers.require_extra("REDIS_URL", extra="redis", module="redis")
    # The prefix comes from the secret key, so one site's machines share entries and two sites do
    # not.
    site = hashlib.sha256(f"cache:{secret_key}".encode()).hexdigest()[:8]
    return {
        "BACKEND": "triviasite.backends.cache.FailSafeRedisCache",
        "LOCATION": [readers.text("REDIS_URL")],
        "KEY_PREFIX": f"trivia-{site}",
        "OPTIONS": {"socket_connect_timeout": 0.25, "socket_timeout": 0.25},
    }
