"""Every setting, from the environment. docs/running/settings.md describes the variables."""

import sys
from datetime import timedelta
from importlib.util import find_spec

from csp.constants import NONE, SELF
from django.utils.translation import gettext_lazy

from triviasite.backends import logs
from triviasite.config import address, email, folders, kafka, languages, oidc, readers, stores
from triviasite.web import server

# The data folder comes first: its .env file may hold any other variable.
DATA_DIR = folders.data_dir()
folders.prepare(DATA_DIR, "static", "tmp", "uploads")
folders.load_env_file(DATA_DIR)

DEBUG = readers.flag("TRIVIA_DEBUG")
SECRET_KEY = folders.secret_key(DATA_DIR)

# The site

TRIVIA_SITE_NAME = readers.text("TRIVIA_SITE_NAME", "Triviasite")
TRIVIA_HOSTING = readers.choice("TRIVIA_HOSTING", "open", ("open", "hosts", "staff"))
TRIVIA_ACCESS = readers.choice("TRIVIA_ACCESS", "open", ("open", "members"))
# With open sign-up, any outsider could let themselves into a site for members.
TRIVIA_SIGNUP = readers.choice(
    "TRIVIA_SIGNUP", "closed" if TRIVIA_ACCESS == "members" else "open", ("open", "closed")
)
TRIVIA_REMINDER_IDLE_MINUTES = readers.number(
    "TRIVIA_REMINDER_IDLE_MINUTES", 60, least=0, most=365 * 24 * 60
)
TRIVIA_FIXTURES_DIR = folders.CONTENT_DIR / "fixtures"

# Commands, tasks and the API use this. `trivia.languages` picks a page's language.
LANGUAGE_CODE = "en"
LANGUAGES = languages.offered()
TRIVIA_LANGUAGE = languages.fixed("TRIVIA_LANGUAGE")
LOCALE_PATHS = [languages.compile_into(DATA_DIR / "locale")]
FORMAT_MODULE_PATH = "triviasite.locale"
LANGUAGE_COOKIE_NAME = "language"
TIME_ZONE = readers.time_zone("TRIVIA_TIME_ZONE", "UTC")

# Single sign-on

_provider = oidc.provider()
TRIVIA_OIDC_URL = _provider.issuer
TRIVIA_OIDC_CLIENT_ID = _provider.client_id
TRIVIA_OIDC_CLIENT_SECRET = _provider.client_secret
TRIVIA_OIDC_NAME = readers.text("TRIVIA_OIDC_NAME", _provider.host)
TRIVIA_OIDC_SCOPES = readers.text("TRIVIA_OIDC_SCOPES", "profile email")
TRIVIA_OIDC_HOST_CLAIM = oidc.claim_rule("TRIVIA_OIDC_HOST_CLAIM")
TRIVIA_OIDC_REQUIRED_CLAIM = oidc.claim_rule("TRIVIA_OIDC_REQUIRED_CLAIM")
TRIVIA_PASSWORDS = oidc.passwords_are_on(TRIVIA_OIDC_URL)
if not TRIVIA_PASSWORDS:
    TRIVIA_SIGNUP = "closed"

# The price protocol

TRIVIA_SERVER_NAME = readers.text("TRIVIA_SERVER_NAME", "local")
TRIVIA_PRICE_TOKEN = readers.text("TRIVIA_PRICE_TOKEN")
TRIVIA_KAFKA_TOPIC = kafka.topic()
TRIVIA_KAFKA = kafka.producer()

# Applications and requests

INSTALLED_APPS = [
    "trivia",
    "triviasite.admin.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "triviasite.backends.static_files.StaticFilesConfig",
    "bootstrap",
    "crispy_forms",
    "crispy_bootstrap5",
    "django_q",
    "axes",
    "csp",
]

MIDDLEWARE = [
    "trivia.middleware.health_check",  # This must precede host checks and redirects.
    "django.middleware.security.SecurityMiddleware",
    "trivia.middleware.language",
    "triviasite.web.outages.raise_spool_error",
    "trivia.api.entry.route",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "trivia.middleware.refuse_nul",
    "trivia.middleware.refuse_other_account",
    "trivia.views.site.access.MembersOnlyMiddleware",
    "trivia.middleware.visits",
    "axes.middleware.AxesMiddleware",
]

if DEBUG and find_spec("debug_toolbar"):
    INSTALLED_APPS.append("debug_toolbar")
    MIDDLEWARE.append("debug_toolbar.middleware.DebugToolbarMiddleware")
    INTERNAL_IPS = ["127.0.0.1", "::1"]

ROOT_URLCONF = "triviasite.urls"
TRIVIA_API_URLCONF = "triviasite.api_urls"
WSGI_APPLICATION = "triviasite.wsgi.application"
ASGI_APPLICATION = "triviasite.asgi.application"
TRIVIA_UVICORN_OPTIONS = server.UVICORN_OPTIONS

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.CONTENT_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "trivia.views.site.context.site",
            ],
        },
    },
]
FORM_RENDERER = "trivia.forms.rendering.Renderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# Address and security

TRIVIA_PROXY_COUNT = readers.number("TRIVIA_PROXY_COUNT", 0, least=0, most=10)
_site = address.site_address(TRIVIA_PROXY_COUNT)
TRIVIA_SITE_URL = _site.url

# Without a public address, `serve` adds the addresses it listens on.
ALLOWED_HOSTS = [_site.host] if _site.host else ["localhost", "127.0.0.1", "[::1]"]
CSRF_FAILURE_VIEW = "trivia.views.site.errors.expired_form"
CSRF_TRUSTED_ORIGINS = [_site.url] if _site.url else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.secure

if _site.secure:
    SECURE_SSL_HOST = _site.url.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains and preloading would bind hosts that are not this site.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header over plain HTTP, and log an error for it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

if TRIVIA_PROXY_COUNT:
    MIDDLEWARE.insert(1, "triviasite.web.proxy.forwarded_client")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],  # Bootstrap's stylesheet embeds its icons.
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# Accounts

AUTH_USER_MODEL = "trivia.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "trivia.backends.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
# The first hashes new passwords. The second checks those from before it, which sign-in upgrades.
PASSWORD_HASHERS = [
    "triviasite.backends.hashers.Argon2Hasher",
    "triviasite.backends.hashers.PBKDF2Hasher",
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "trivia.sessions"
SESSION_COOKIE_AGE = 30 * 24 * 60 * 60

# A whole school may share one IP address, so a lockout applies to a name and address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "trivia.backends.lockout_name"
AXES_CLIENT_IP_CALLABLE = "triviasite.web.proxy.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
# A failed sign-in is stored with its form's fields, apart from `password` and these.
AXES_SENSITIVE_PARAMETERS = [
    *("username", "ip_address", "ticket", "email"),
    *("password1", "password2", "old_password", "new_password1", "new_password2"),
]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

# Database, caches and tasks

DATABASES = {"default": stores.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_MEMORY_CACHE = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": stores.cache(SECRET_KEY),
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.dummy.DummyCache" if DEBUG else _MEMORY_CACHE,
        "LOCATION": "template_fragments",
    },
    "tasks": {"BACKEND": _MEMORY_CACHE, "LOCATION": "tasks"},
}

Q_CLUSTER = {
    "name": "triviasite",
    "label": gettext_lazy("Background tasks"),
    # django-q2's Redis broker has no acknowledgements, so a task would be lost if its worker died.
    "orm": "default",
    # The cluster writes its status twice a second, so it gets an in-memory cache.
    "cache": "tasks",
    "workers": 1,  # One worker is enough, because long jobs run in short batches.
    "queue_limit": 1,  # Tasks wait in the database, where a crash does not delay them.
    "poll": 0.5,
    "timeout": 240,
    "retry": 300,
    "max_attempts": 3,
    "catch_up": False,
}

# Files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# django-ninja is left out of INSTALLED_APPS so that processes need not load it, which means that
# its static files must be listed here.
STATICFILES_DIRS = [
    folders.CONTENT_DIR / "static",
    folders.package_dir("ninja") / "static",
    ("fonts", folders.package_dir("ziamath") / "fonts"),  # STIX Two Math
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "triviasite.backends.static_files.HashedStaticStorage"},
}
if DEBUG or sys.argv[1:2] == ["runserver"]:
    # While developing, serve the files being edited and not a collected copy.
    STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
    WHITENOISE_MAX_AGE = 0

MEDIA_URL = "/pictures/"
MEDIA_ROOT = DATA_DIR / "uploads"
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20  # Questions can be pasted as well as uploaded.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # An import's preview has up to 8 for each of 500 questions.
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "tmp"

# Mail and logs

_mail = email.server()
EMAIL_BACKEND = (
    "django.core.mail.backends.smtp.EmailBackend"
    if _mail.host
    else "triviasite.backends.mail.LogBackend"
)
EMAIL_HOST = _mail.host
EMAIL_PORT = _mail.port
EMAIL_HOST_USER = _mail.user
EMAIL_HOST_PASSWORD = _mail.password
EMAIL_USE_TLS = _mail.scheme == "smtp+tls"
EMAIL_USE_SSL = _mail.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = email.sender(TRIVIA_SITE_NAME, _site.host)

TRIVIA_LOG_LEVEL = readers.choice(
    "TRIVIA_LOG_LEVEL", "INFO", ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # This entry drops Django's own handlers, which would log everything twice.
        "django": {"level": "WARNING"},
        "django.request": {"filters": [logs.drop_expected_tracebacks]},
        "django.server": {"level": "INFO"},
        "django.security.DisallowedHost": {"filters": [logs.advise_on_unknown_host]},
        "trivia": {"level": TRIVIA_LOG_LEVEL},
        # Unsent mail is logged whatever the log level, because the log is its only copy.
        "triviasite.backends.mail": {"level": "INFO"},
    },
}
