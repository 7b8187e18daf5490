"""Settings, from the environment (docs/hosting.md). Reading them writes no file."""

import datetime
from typing import Any

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from stvith import api_settings, folders

# Lets annotations such as ModelAdmin[Campaign] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

STVITH_HOME = folders.home()
STVITH_ASSETS = folders.ASSETS
STVITH_TERRAIN_CACHE = STVITH_HOME / "terrain"

SECRET_KEY: str = env.str("SECRET_KEY", "") or folders.stored_key()
DEBUG: bool = env.bool("STVITH_DEBUG", False)
ALLOWED_HOSTS: list[str] = [
    host.strip() for host in env.list("ALLOWED_HOSTS", default=[]) if host.strip()
] or ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "stvith",
    "notices",
    "campaign",
    "orders",
    "battles",
    "battles.referee",
    "club",
    "forums",
    "computer",
    "workshop",
    "archives",
    "stvith.apps.GmAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "axes",
    "csp",
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "stvith.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "club.accounts.middleware.local_time",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "stvith.urls"
WSGI_APPLICATION = "stvith.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [STVITH_ASSETS / "templates"],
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

STATIC_URL = "/static/"
STATICFILES_DIRS = [STVITH_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
USE_I18N = False

# Database


def _database(url: str) -> dict[str, Any]:
    embedded = {"ENGINE": "django.db.backends.sqlite3", "NAME": STVITH_HOME / "stvith.sqlite3"}
    database: dict[str, Any] = env.db_url_config(url) if url else embedded
    if database["ENGINE"] != embedded["ENGINE"]:
        return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True} | database
    # SQLite has no row locks: an immediate transaction takes the one write lock instead.
    options = {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL",
        "timeout": 30,
    }
    return database | {"OPTIONS": options}


DATABASES = {"default": _database(env.str("DATABASE_URL", ""))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Jobs

REDIS_URL: str = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 2} if REDIS_URL else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "campaign.tasks.sweep", "schedule": 10, "options": {"expires": 10}},
    "computer": {"task": "computer.tasks.sweep", "schedule": 10, "options": {"expires": 10}},
    "battles": {"task": "battles.tasks.sweep", "schedule": 600, "options": {"expires": 600}},
    "holidays": {"task": "club.tasks.sweep_holidays", "schedule": 60, "options": {"expires": 60}},
    "notices": {"task": "notices.tasks.deliver", "schedule": 30, "options": {"expires": 30}},
}

# Accounts and security

AUTH_USER_MODEL = "campaign.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTHENTICATION_BACKENDS = [
    "club.accounts.throttling.Lockout",
    "allauth.account.auth_backends.AuthenticationBackend",
]

# The demo turns this on: a visitor may then start a solo game with no account.
STVITH_GUESTS = False
STVITH_OPEN_SIGN_UP: bool = env.bool("STVITH_OPEN_SIGN_UP", False)
ACCOUNT_ADAPTER = "club.accounts.adapter.Adapter"
ACCOUNT_SIGNUP_FORM_CLASS = "club.accounts.forms.SignUpForm"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_CHANGE_EMAIL = ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[St. Vith] "
# Axes counts sign-ins, in the database, so that every process and the API share the count.
ACCOUNT_RATE_LIMITS = {"login": None, "login_failed": None}

AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = datetime.timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "club.accounts.throttling.account_tried"
AXES_LOCKOUT_TEMPLATE = "account/locked_out.html"
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AXES_SENSITIVE_PARAMETERS = ["password", "oldpassword", "password1", "password2"]

STVITH_HTTPS: bool = env.bool("STVITH_HTTPS", False)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = STVITH_HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if STVITH_HTTPS else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# A battle's result form has fields for every element in it.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000

# Mail

STVITH_URL: str = env.str("STVITH_URL", "").rstrip("/") or (
    f"https://{ALLOWED_HOSTS[0]}" if STVITH_HTTPS else f"http://{ALLOWED_HOSTS[0]}:8000"
)
DEFAULT_FROM_EMAIL: str = env.str("EMAIL_FROM", "") or f"St. Vith <stvith@{ALLOWED_HOSTS[0]}>"
EMAIL_TIMEOUT = 10
if _mail_server := env.str("EMAIL_URL", ""):
    vars().update(env.email_url_config(_mail_server))
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = STVITH_HOME / "mail"

# API

REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "apprise": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
