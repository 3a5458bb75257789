import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.serving import wait_for
from triviasite.backends import cache as module
from triviasite.backends.cache import FailSafeRedisCache


def cache_at(url):
    return FailSafeRedisCache([url], {"KEY_PREFIX": secrets.token_hex(4)})


@pytest.fixture
def redis_url():
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Redis is not installed.")
    with tempfile.TemporaryDirectory() as folder:  # tmp_path can be too long for a socket.
        path = Path(folder) / "redis"
        command = ["redis-server", "--port", "0", "--save", "", "--unixsocket", path]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
            try:
                wait_for(path.exists, "Redis")
                yield f"unix://{path}"
            finally:
                server.terminate()


@pytest.fixture
def dead_url():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"redis://127.0.0.1:{closed.getsockname()[1]}"


@pytest.mark.slow
def test_it_caches_and_clears_only_its_own_keys(redis_url):
    ours, theirs = cache_at(redis_url), cache_at(redis_url)
    ours.set("average", "62.5%")
    theirs.set("average", "50%")
    assert ours.get("average") == "62.5%"
    ours.clear()
    assert (ours.get("average"), theirs.get("average")) == (None, "50%")


def test_with_redis_down_everything_is_a_miss(dead_url, monkeypatch):
    monkeypatch.setattr(module, "COOLDOWN_SECONDS", 0)
    cache = cache_at(dead_url)
    cache.set("key", 1)
    assert cache.get("key", "missing") == "missing"
    assert cache.get_or_set("key", 2) == 2
    assert cache.get_many(["key"]) == {}
    assert not cache.add("key", 1)
    assert not cache.delete("key")
    with pytest.raises(ValueError, match="not found"):
        cache.incr("key")


def test_after_a_failure_redis_is_left_alone_for_a_while(dead_url, monkeypatch, caplog):
    monkeypatch.setattr(module, "COOLDOWN_SECONDS", 3600)
    cache = cache_at(dead_url)
    assert [cache.get("key") for _ in range(3)] == [None] * 3
    assert caplog.text.count("Redis failed") == 1
