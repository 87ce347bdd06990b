"""Settings come from the environment; docs/running.md lists them."""

from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from athas import home

django_stubs_ext.monkeypatch()  # lets admin classes take type parameters

env = environ.Env()
HOME = home.folder()

# A wheel carries templates, static files and fixtures inside the package.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = env.bool("ATHAS_DEBUG", default=False)
SECRET_KEY = env.str("ATHAS_SECRET_KEY", default="") or home.secret_key(HOME)
ALLOWED_HOSTS = env.list("ATHAS_ALLOWED_HOSTS", default=[".localhost", "127.0.0.1", "[::1]"])
# Where other devices find the site, for a link that is made while looking at it on localhost.
PUBLIC_URL = env.str("ATHAS_PUBLIC_URL", default="").rstrip("/")

INSTALLED_APPS = [
    "athas.accounts",
    "rules",
    "rules.darksun",
    "rules.iroas",
    "characters",
    "characters.darksun",
    "characters.iroas",
    "characters.parties",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "athas.apps.StaticFiles",
    "allauth",
    "allauth.account",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
    "ninja",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "athas.middleware.refuse_large_bodies",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "athas.urls"
WSGI_APPLICATION = "athas.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

_database = {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "athas.sqlite3"}
if _url := env.str("DATABASE_URL", default=""):
    _database = env.db_url_config(_url)
DATABASES = {"default": _database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # Immediate transactions take the write lock first, so a purchase is judged under it.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
FIXTURE_DIRS = [ASSETS / "fixtures"]

# In the database, so that every process sees the same sign-in throttles.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "athas_cache"}
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "characters:list"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest's characters live in their session

# Cookies ignore ports, so Django's default names would clash with other sites on localhost.
SESSION_COOKIE_NAME = "athas_session"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

STATIC_URL = "/static/"
STATIC_ROOT = HOME / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a power's page has a few hundred for each upgrade

USE_I18N = False
TIME_ZONE = "UTC"

# With DEBUG off, Django would send errors to mail that nobody has set up.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
