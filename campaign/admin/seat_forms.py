"""Who sits where, and which commands a seat holds (PL-1)."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField

from campaign import accounts, audit, deadlines, services, tenures
from campaign.models import Campaign, Seat, User
from engine.model.base import CommandId
from engine.model.forces import Command

_USERNAME = User._meta.get_field("username")


class SeatingForm(forms.Form):
    """A username for each seat. Once valid, `players` has an unsaved User for each new name."""

    create = forms.BooleanField(
        required=False,
        label="Create an account for each name that is new",
        help_text="Its password is shown to you once, to pass on.",
    )
    computer = forms.BooleanField(
        required=False,
        label="Hand every empty seat to the computer",
        help_text="A seat’s own page takes it back.",
    )
    occasion = forms.CharField(
        widget=forms.HiddenInput, initial=secrets.token_urlsafe, min_length=32, max_length=64
    )
    """Makes this page's passwords, so that a double tap or a reload shows the same ones."""

    def __init__(
        self, campaign: Campaign, data: Mapping[str, Any] | None, *, knowingly: bool = False
    ) -> None:
        """To seat them `knowingly` ticks each box in `crossings`."""
        super().__init__(data, label_suffix="")
        self.campaign, self.knowingly = campaign, knowingly
        self.seats = {f"seat-{seat.pk}": seat for seat in campaign.seats.select_related("user")}
        self.players: dict[Seat, User | None] = {}
        self.crossings: dict[str, bool] = {}
        """A box for each player who has seen the other side, and whether the GM has ticked it."""
        for key, seat in self.seats.items():
            self.fields[key] = UsernameField(
                label=seat.name,
                required=False,
                max_length=_USERNAME.max_length,
                validators=[User.username_validator],
                initial=seat.user.username if seat.user else "",
                show_hidden_initial=True,
            )
            self.fields[key].widget.attrs |= {"list": "accounts", "autocomplete": "off"}

    def rows(self) -> Iterator[tuple[Seat, forms.BoundField]]:
        return ((seat, self[key]) for key, seat in self.seats.items())

    def clean(self) -> None:
        # What he left alone stays as it is now, though another GM may have changed it since.
        changed = [key for key in self.changed_data if key in self.seats and key not in self.errors]
        taken = {
            seat.user.username.casefold(): seat
            for key, seat in self.seats.items()
            if seat.user and key not in changed
        }
        for key in changed:
            name, seat = self.cleaned_data[key], self.seats[key]
            try:
                self.players[seat] = user = self._account(name, taken) if name else None
                if user:
                    self._check_side(user, seat)
            except forms.ValidationError as error:
                self.add_error(key, error)
            taken.setdefault(name.casefold(), seat)

    def apply(self, *, by: int | None) -> list[tuple[Seat, User, str]]:
        """Under the campaign's lock. Gives each account that it made, with its password."""
        campaign, created = self.campaign, list(self._new_accounts(by))
        services.seat_players(campaign, self.players, knowingly=any(self.crossings.values()))
        if self.cleaned_data["computer"]:
            campaign.seats.filter(user=None).update(computer=True)
        for seat, user in self.players.items():
            audit.note(campaign, by, f"Seated {user} at {seat}." if user else f"Emptied {seat}.")
        for crossing in self.crossings:
            audit.note(campaign, by, f"{crossing}.")
        deadlines.review_soon(campaign.current_step())
        return created

    def _new_accounts(self, by: int | None) -> Iterator[tuple[Seat, User, str]]:
        for seat, user in self.players.items():
            if user is None or user.last_login:
                continue
            password = accounts.first_password(user.username, self.cleaned_data["occasion"])
            if user.pk is None:
                user.set_password(password)
                user.created_by_id = by
            elif not (user.created_by_id == by and user.check_password(password)):
                continue
            yield seat, user, password

    def _check_side(self, user: User, seat: Seat) -> None:
        if bar := tenures.bar_to(self.campaign, user, seat.side):
            box = f"Let {user} play for the {seat.side_name} all the same"
            self.crossings[box] = self.knowingly or self.data.get(box) == "on"
            if not self.crossings[box]:
                raise forms.ValidationError(f"{bar} To allow it, tick the box at the foot.")

    def _account(self, name: str, taken: Mapping[str, Seat]) -> User:
        if other := taken.get(name.casefold()):
            raise forms.ValidationError(f"{name} already holds {other} ({other.side_name}).")
        user = (
            User.objects.filter(username=name).first()
            or User.objects.filter(username__iexact=name).first()
        )
        if user is None:
            if not self.cleaned_data["create"]:
                raise forms.ValidationError(
                    f"No account is named {name}. Correct it, or tick the box to create it."
                )
            return User(username=name)
        if self.campaign.gms.contains(user):
            raise forms.ValidationError(f"{user} is a GM of this campaign, and sees both sides.")
        if not user.is_active:
            raise forms.ValidationError(f"{user}’s account is switched off.")
        return user


class SeatForm(forms.ModelForm[Seat]):
    commands = forms.MultipleChoiceField(
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="A command that you tick leaves its other seat. "
        "One that no seat holds goes to the corps commander.",
    )

    class Meta:
        model = Seat
        fields = ("name", "computer")

    def __init__(
        self, seat: Seat, commands: Mapping[CommandId, Command], data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data, instance=seat, initial={"commands": seat.commands}, label_suffix="")
        others = seat.campaign.seats.exclude(pk=seat.pk)
        held = {id: f" (now with {other})" for other in others for id in other.commands}
        formations = defaultdict(list)
        for command in commands.values():
            if command.side == seat.side:
                label = command.name + held.get(command.id, "")
                formations[", ".join(command.formations[1:])].append((command.id, label))
        self.fields["commands"].choices = sorted(formations.items())  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        """The Staff page knows a side's seats by their names."""
        seat, name = self.instance, str(self.cleaned_data["name"])
        others = seat.campaign.seats.filter(side=seat.side).exclude(pk=seat.pk)
        if name != seat.name and others.filter(name=name).exists():
            raise forms.ValidationError("Another seat of this side has that name.")
        return name
