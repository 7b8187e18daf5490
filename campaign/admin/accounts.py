from typing import Any

from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.accounts import managed_by
from campaign.admin.permissions import OpenToGms
from campaign.models import User


class AccountAdmin(OpenToGms[User], UserAdmin[User]):
    list_display = ("username", "email", "is_staff", "is_active", "last_login")
    list_filter = ()
    actions = None
    add_fieldsets = ((None, {"fields": ("username", "email", "password1", "password2")}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return managed_by(request.user).order_by("username")

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        account = ("username", "password", "email", "is_active")
        if not request.user.is_superuser:
            return [(None, {"fields": account})]
        ranks = {
            "fields": ("is_staff", "is_superuser"),
            "description": "Staff are GMs, who run their own campaigns. A superuser runs the site.",
        }
        return [(None, {"fields": account}), ("Rank", ranks)]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            obj.created_by_id = request.user.pk
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Not the rows that go with an account: its notices and posts tell a side's secrets."""
        summaries = [f"{user}, with all that belongs to that account" for user in objs]
        return summaries, {"users": len(summaries)}, set(), []
