"""A token opens its user's side, so not even the site's administrator may read or make one."""

from django.contrib import admin
from rest_framework.authtoken.admin import TokenProxy  # type: ignore[attr-defined]

admin.site.unregister(TokenProxy)
