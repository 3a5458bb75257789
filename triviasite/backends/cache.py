"""A Redis cache backend that keeps the site working while Redis is down."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

COOLDOWN_SECONDS = 5


def _with_fallback(method: Callable[..., Any], fallback: Callable[[], Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(cache: "FailSafeRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() < cache.cooldown_until.get(cache.key_prefix, 0):
            return fallback()
        try:
            return method(cache, *args, **kwargs)
        except RedisError as error:
            logger.warning(
                "Redis failed, so the cache is off for %s s: %s", COOLDOWN_SECONDS, error
            )
            cache.cooldown_until[cache.key_prefix] = time.monotonic() + COOLDOWN_SECONDS
            return fallback()

    return call


def _no_such_key() -> None:
    raise ValueError("Key not found.")


class FailSafeRedisCache(RedisCache):
    """Treats a Redis error as a miss, then skips Redis briefly so that requests do not wait."""

    # This is a class attribute because Django makes a cache instance for each thread.
    cooldown_until: ClassVar[dict[str, float]] = {}

    add = _with_fallback(RedisCache.add, lambda: False)
    set = _with_fallback(RedisCache.set, lambda: None)
    incr = _with_fallback(RedisCache.incr, _no_such_key)
    touch = _with_fallback(RedisCache.touch, lambda: False)
    delete = _with_fallback(RedisCache.delete, lambda: False)
    has_key = _with_fallback(RedisCache.has_key, lambda: False)
    get_many = _with_fallback(RedisCache.get_many, dict)
    set_many = _with_fallback(RedisCache.set_many, list)
    delete_many = _with_fallback(RedisCache.delete_many, lambda: None)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self.get_many([key], version=version).get(key, default)

    def _clear_own_keys(self) -> None:
        # Django's clear() would empty the whole Redis database, which others may share.
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*"):
            client.delete(key)

    clear = _with_fallback(_clear_own_keys, lambda: None)
