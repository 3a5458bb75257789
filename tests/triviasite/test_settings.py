import os
import runpy
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import pytest

from tests.support.serving import environment
from triviasite.config import folders, languages, readers
from triviasite.config.readers import SettingError


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Evaluates the settings module afresh, under the given variables."""
    monkeypatch.setattr(languages, "_compile", mock.Mock())  # It is slow, and has its own tests.

    def load(**variables):
        with mock.patch.dict(os.environ, environment(tmp_path, **variables), clear=True):
            return SimpleNamespace(**runpy.run_path(str(folders.PACKAGE_DIR / "settings.py")))

    return load


def test_the_defaults_need_no_other_service_and_write_only_to_the_data_folder(load, tmp_path):
    settings = load()
    assert not settings.DEBUG
    assert (settings.TRIVIA_SITE_NAME, settings.TIME_ZONE) == ("Triviasite", "UTC")
    assert (settings.TRIVIA_SITE_URL, settings.TRIVIA_SIGNUP) == ("", "open")
    assert settings.TRIVIA_REMINDER_IDLE_MINUTES == 60
    assert settings.EMAIL_BACKEND == "triviasite.backends.mail.LogBackend"
    assert settings.CACHES["default"]["LOCATION"] == "trivia_cache"
    written = [settings.STATIC_ROOT, settings.MEDIA_ROOT, settings.FILE_UPLOAD_TEMP_DIR]
    assert {path.parent for path in [settings.DATABASES["default"]["NAME"], *written]} == {tmp_path}


def test_sqlite_flushes_each_commit_to_the_disk(load, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.execute("PRAGMA synchronous=OFF")
        database.executescript(load().DATABASES["default"]["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)  # This means FULL.


@pytest.mark.parametrize(
    ("variable", "value", "setting", "expected"),
    [
        ("TRIVIA_SITE_NAME", "Pub quiz", "TRIVIA_SITE_NAME", "Pub quiz"),
        ("TRIVIA_SITE_NAME", " ", "TRIVIA_SITE_NAME", "Triviasite"),
        ("TRIVIA_TIME_ZONE", "Asia/Tokyo", "TIME_ZONE", "Asia/Tokyo"),
        ("TRIVIA_SIGNUP", "Closed", "TRIVIA_SIGNUP", "closed"),
        ("TRIVIA_REMINDER_IDLE_MINUTES", "0", "TRIVIA_REMINDER_IDLE_MINUTES", 0),
        ("TRIVIA_ACCESS", "members", "TRIVIA_SIGNUP", "closed"),
        ("TRIVIA_LANGUAGE", "pt_BR", "TRIVIA_LANGUAGE", "pt-br"),
        ("TRIVIA_LANGUAGE", "de", "LANGUAGE_CODE", "en"),
        ("TRIVIA_DEBUG", "True", "DEBUG", True),
        ("TRIVIA_DEBUG", "0", "DEBUG", False),
        ("TRIVIA_LOG_LEVEL", "debug", "TRIVIA_LOG_LEVEL", "DEBUG"),
        ("TRIVIA_SECRET_KEY", "$ecret", "SECRET_KEY", "$ecret"),
        ("TRIVIA_FROM_EMAIL", "Quiz <q@a.org>", "DEFAULT_FROM_EMAIL", "Quiz <q@a.org>"),
        ("TRIVIA_SITE_URL", "http://a.org", "DEFAULT_FROM_EMAIL", "Triviasite <noreply@a.org>"),
        ("TRIVIA_SITE_URL", "http://Quiz.LAN:80/", "TRIVIA_SITE_URL", "http://quiz.lan"),
        ("TRIVIA_SITE_URL", "http://[::1]:81", "CSRF_TRUSTED_ORIGINS", ["http://[::1]:81"]),
        ("TRIVIA_SITE_URL", "http://café.example", "ALLOWED_HOSTS", ["xn--caf-dma.example"]),
    ],
)
def test_a_variable_sets_its_setting(load, variable, value, setting, expected):
    assert getattr(load(**{variable: value}), setting) == expected


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@db/quiz"),
        ("DATABASE_URL", "postgres://me:hunter2@db:port/quiz"),
        ("DATABASE_URL", "postgres://me:hunter2@db/"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://"),
        ("EMAIL_URL", "imap://me:hunter2@mail"),
        ("EMAIL_URL", "smtp://"),
        ("TRIVIA_FROM_EMAIL", "nobody"),
        ("TRIVIA_SITE_URL", "quiz.example.org"),
        ("TRIVIA_SITE_URL", "http://example.org/quiz/"),
        ("TRIVIA_SITE_URL", "http://exa mple.org"),
        ("TRIVIA_SITE_URL", "http://example..org"),
        ("TRIVIA_SITE_URL", "http://[::1"),
        ("TRIVIA_PROXY_COUNT", "-1"),
        ("TRIVIA_SITE_NAME", "two\nlines"),
        ("TRIVIA_TIME_ZONE", "Mars/Olympus"),
        ("TRIVIA_TIME_ZONE", "Europe"),
        ("TRIVIA_TIME_ZONE", "../UTC"),
        ("TRIVIA_SIGNUP", "ajar"),
        ("TRIVIA_LANGUAGE", "German"),
        ("TRIVIA_REMINDER_IDLE_MINUTES", "1.5"),
        ("TRIVIA_REMINDER_IDLE_MINUTES", "9" * 20),
        ("TRIVIA_DEBUG", "maybe"),
        ("TRIVIA_LOG_LEVEL", "LOUD"),
        ("TRIVIA_KAFKA_TOPIC", "top scores"),
        ("TRIVIA_KAFKA_TOPIC", ".."),
        ("KAFKA_BOOTSTRAP_SERVERS", ","),
        ("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:port"),
        ("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:99999"),
        ("KAFKA_BOOTSTRAP_SERVERS", "me:hunter2@127.0.0.1:9092"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_password(load, variable, value):
    with pytest.raises(SettingError, match=rf"\A{variable}: [^\n]+\Z") as refusal:
        load(**{variable: value})
    assert "hunter2" not in str(refusal.value)


def test_a_site_for_members_can_still_open_its_sign_up(load):
    assert load(TRIVIA_ACCESS="members", TRIVIA_SIGNUP="open").TRIVIA_SIGNUP == "open"


SIGN_ON = {
    "TRIVIA_OIDC_URL": "https://login.example/a",
    "TRIVIA_OIDC_CLIENT_ID": "quiz",
    "TRIVIA_OIDC_CLIENT_SECRET": "hunter2",
}


@pytest.mark.parametrize("end", ["", "/", "/.well-known/openid-configuration"])
@pytest.mark.parametrize("issuer", ["https://login.example/a", "http://[::1]:81"])
def test_each_way_to_write_the_providers_address_gives_one_issuer(load, issuer, end):
    assert issuer == load(**SIGN_ON | {"TRIVIA_OIDC_URL": issuer + end}).TRIVIA_OIDC_URL


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        *((variable, "") for variable in SIGN_ON),
        ("TRIVIA_OIDC_URL", "http://login.example"),
        ("TRIVIA_OIDC_URL", "http://127.0.0.1.example"),
        ("TRIVIA_OIDC_URL", "https://me:hunter2@login.example"),
        ("TRIVIA_OIDC_URL", "https://"),
        ("TRIVIA_OIDC_HOST_CLAIM", "teachers"),
        ("TRIVIA_OIDC_REQUIRED_CLAIM", "hd="),
    ],
)
def test_a_bad_sign_on_setting_is_refused_by_name(load, variable, value):
    with pytest.raises(SettingError, match=rf"\A{variable}: [^\n]+\Z") as refusal:
        load(**SIGN_ON | {variable: value})
    assert "hunter2" not in str(refusal.value)


def test_passwords_can_be_off_only_with_a_provider_and_then_sign_up_is_closed(load):
    settings = load(**SIGN_ON, TRIVIA_PASSWORDS="off")
    assert (settings.TRIVIA_PASSWORDS, settings.TRIVIA_SIGNUP) == (False, "closed")
    with pytest.raises(SettingError, match="TRIVIA_PASSWORDS: can be off only"):
        load(TRIVIA_PASSWORDS="off")


def test_sign_on_names_its_missing_extra(load, monkeypatch):
    monkeypatch.setattr(readers, "find_spec", lambda module: None)
    with pytest.raises(SettingError, match='TRIVIA_OIDC_URL: needs the "oidc" extra'):
        load(**SIGN_ON)


def test_https_without_a_proxy_is_refused(load):
    with pytest.raises(SettingError, match=r"TRIVIA_PROXY_COUNT.*TRIVIA_SITE_URL"):
        load(TRIVIA_SITE_URL="https://quiz.example.org")


def test_forwarded_headers_count_only_behind_a_proxy(load):
    assert "triviasite.web.proxy.forwarded_client" in load(TRIVIA_PROXY_COUNT="1").MIDDLEWARE
    assert "triviasite.web.proxy.forwarded_client" not in load().MIDDLEWARE
    assert not hasattr(load(), "SECURE_PROXY_SSL_HEADER")


@pytest.mark.parametrize(
    ("variable", "value", "extra"),
    [
        ("DATABASE_URL", "postgres://db/quiz", "postgres"),
        ("REDIS_URL", "redis://cache", "redis"),
        ("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:9092", "kafka"),
    ],
)
def test_a_missing_extra_is_named(load, monkeypatch, variable, value, extra):
    monkeypatch.setattr(readers, "find_spec", lambda module: None)
    with pytest.raises(SettingError, match=f'{variable}: needs the "{extra}" extra'):
        load(**{variable: value})


def test_kafka_variables_pass_through_except_those_of_other_programs(load):
    plain = load(KAFKA_BOOTSTRAP_SERVERS="127.0.0.1:9092, [::1]:9093").TRIVIA_KAFKA
    assert plain["bootstrap.servers"] == "127.0.0.1:9092,[::1]:9093"
    others = ["HOME", "HEAP_OPTS", "DEBUG", "SERVICE_HOST", "PORT", "PORT_9092_TCP_ADDR"]
    settings = load(
        KAFKA_BOOTSTRAP_SERVERS=plain["bootstrap.servers"],
        KAFKA_SECURITY_PROTOCOL="SASL_SSL",
        KAFKA_SASL_MECHANISM="PLAIN",
        KAFKA_SASL_USERNAME="me",
        KAFKA_SASL_PASSWORD="hunter2",
        KAFKA_LINGER_MS="7",
        KAFKA_ACKS="",
        **{f"KAFKA_{name}": "anything" for name in others},
    )
    chosen = {
        "security.protocol": "SASL_SSL",
        "sasl.mechanism": "PLAIN",
        "sasl.username": "me",
        "sasl.password": "hunter2",
        "linger.ms": "7",
    }
    assert plain | chosen == settings.TRIVIA_KAFKA


def test_kafka_is_off_without_servers_whatever_else_is_set(load):
    assert load(KAFKA_NONSENSE="1").TRIVIA_KAFKA == {}


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("KAFKA_SASL_PASWORD", "hunter2"),
        ("KAFKA_SECURITY_PROTOCOL", "pigeon"),
        ("KAFKA_LINGER_MS", "soon"),
    ],
)
def test_a_bad_kafka_client_setting_is_refused_by_its_own_name(load, variable, value):
    with pytest.raises(SettingError, match=rf"\A{variable}: [^\n]+\Z") as refusal:
        load(KAFKA_BOOTSTRAP_SERVERS="127.0.0.1:9092", KAFKA_ACKS="1", **{variable: value})
    assert "hunter2" not in str(refusal.value)


def test_a_postgres_url_keeps_its_options(load):
    settings = load(DATABASE_URL="postgres://me:p%40ss@db:5433/quiz?sslmode=require")
    database = settings.DATABASES["default"]
    parts = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["me", "p@ss", "db", 5433, "quiz"]
    assert database["OPTIONS"] == {"connect_timeout": 5, "sslmode": "require"}


@pytest.mark.parametrize(
    ("url", "port", "tls", "ssl"),
    [
        ("smtp://me%40a.org:p%2Fss@mail:2525", 2525, False, False),
        ("smtp+tls://me%40a.org:p%2Fss@mail", 587, True, False),
        ("smtp+ssl://me%40a.org:p%2Fss@mail", 465, False, True),
    ],
)
def test_an_email_url_sets_the_mail_server(load, url, port, tls, ssl):
    settings = load(EMAIL_URL=url)
    assert settings.EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend"
    assert (settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD) == ("me@a.org", "p/ss")
    assert ("mail", port) == (settings.EMAIL_HOST, settings.EMAIL_PORT)
    assert (tls, ssl) == (settings.EMAIL_USE_TLS, settings.EMAIL_USE_SSL)


def test_the_env_file_fills_in_what_the_environment_leaves_unset(load, tmp_path):
    (tmp_path / ".env").write_text('# Ours\nTRIVIA_SITE_NAME="Café quiz"\nTRIVIA_SIGNUP=closed\n')
    settings = load(TRIVIA_SIGNUP="open")
    assert (settings.TRIVIA_SITE_NAME, settings.TRIVIA_SIGNUP) == ("Café quiz", "open")


def test_an_env_file_that_is_not_text_is_refused(load, tmp_path):
    (tmp_path / ".env").write_bytes(b"\xff\xfe")
    with pytest.raises(SettingError, match=r"cannot read .*\.env"):
        load()


def test_the_secret_key_is_made_once_and_kept_private(load, tmp_path):
    assert load().SECRET_KEY == load().SECRET_KEY
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_simultaneous_first_starts_agree_on_the_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(folders.secret_key, [tmp_path] * 8))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret_key"]


def test_the_key_is_kept_on_a_file_system_without_hard_links(load):
    with mock.patch("os.link", side_effect=PermissionError):
        assert load().SECRET_KEY == load().SECRET_KEY


def test_an_empty_key_file_is_refused(load, tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(SettingError, match=r"TRIVIA_SECRET_KEY: .* is empty"):
        load()


def test_the_default_data_folder_is_in_the_checkout_or_else_the_users_own(monkeypatch):
    monkeypatch.delenv("TRIVIA_DATA_DIR")
    assert folders.data_dir() == folders.PACKAGE_DIR.parent / "data"
    monkeypatch.setattr(folders, "INSTALLED", True)
    assert folders.data_dir().name == "triviasite"
    assert folders.data_dir() != folders.PACKAGE_DIR
