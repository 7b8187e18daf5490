from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

INVITED = "invited"
"""Set in the session of one who has opened a good invitation."""


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.STVITH_OPEN_SIGN_UP or request.session.get(INVITED))
