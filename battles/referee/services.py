"""Writing to games. Each write raises LateError once the game's battle takes nothing more."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction
from msgspec.structs import replace

from battles import selectors
from battles import services as fights
from battles.models import Fight
from battles.referee import replay
from battles.referee.access import Official
from battles.referee.models import Game
from battles.services.opening import announce, open_fight
from campaign import tenures
from campaign.models import User
from campaign.models.library import pack
from campaign.turns import LateError
from engine.dice import Dice
from engine.model.offers import Refused
from engine.model.sheets import Engagement
from tactics.refereed.fields import Typed
from tactics.refereed.model import Setup
from tactics.refereed.referee import Referee
from tactics.refereed.systems import SYSTEMS

MAX_MOVES = 10_000
MAX_UMPIRES = 40
STALE = "The game has moved on since that page was shown, so nothing was done. This is where it is."


class Attempt(NamedTuple):
    action: str
    subject: str
    typed: Typed
    token: UUID
    revision: int
    real: Sequence[int] = ()
    site_rolls: bool = True


def setup_for(fight: Fight) -> Setup:
    """With no passwords: a referee has no use for them."""
    both = selectors.engagement(fight)
    attacker, defender = (replace(sheet, password="") for sheet in (both.attacker, both.defender))
    rules, nations = fight.step.snapshot.state().rules, fight.campaign.tabletop().nations
    return Setup(Engagement(attacker, defender, both.aircraft), rules.results, nations)


def start(title: str, system: str, setup: Setup, tables: object, **whose: object) -> Game:
    """Raises Refused if it cannot be played."""
    Referee(SYSTEMS[system], setup, tables)
    return Game.objects.create(
        title=title, system_id=system, packed_setup=pack(setup), packed_tables=pack(tables), **whose
    )


def start_fight(fight: Fight, system: str, tables: object, edition: int) -> Game:
    """In place of any game whose set-up was reopened. A second tap finds the first one's game."""
    with open_fight(fight, edition):
        if fight.system != system:
            raise LateError(f"Too late: the battle now goes to {fight.get_system_display()}.")
        earlier = fight.games.filter(system_id=system)
        if fight.begun and (game := earlier.first()):
            return game
        earlier.delete()
        game = start(fight.title, system, setup_for(fight), tables, fight=fight)
        fights.fight_begun(fight)
        return game


def may_resume(fight: Fight, game: Game) -> bool:
    """Its set-up was reopened, but the same elements still come on at the same times."""

    def fielded(setup: Setup) -> list[tuple[str, int]]:
        return [(e.id, e.entry.turn) for side in setup.sides for e in setup.sheet(side).elements]

    return fielded(game.setup()) == fielded(setup_for(fight))


@contextmanager
def _open_game(game: Game) -> Iterator[None]:
    with open_fight(game.fight) if game.fight else nullcontext(), transaction.atomic():
        fresh = Game.objects.select_for_update().filter(pk=game.pk).first()
        if fresh is None or not game.is_current:
            raise LateError("Too late: this game has been set aside.")
        game.revision = fresh.revision
        yield


@contextmanager
def _changing_log(game: Game, revision: int | None) -> Iterator[None]:
    """Call it inside `_open_game`."""
    if game.fight and game.fight.settled:
        raise LateError("The battle has its result. Only the GM can take that back.")
    if revision not in (None, game.revision):
        raise LateError(STALE)
    yield
    game.revision += 1
    game.save(update_fields=["revision", "moved_at"])


def act(official: Official, attempt: Attempt) -> None:
    """Raises whatever `Referee.entry` does. An attempt that is in the log already does nothing."""
    game = official.game
    with _open_game(game):
        if game.moves.filter(token=attempt.token).exists():
            return
        # Umpires' entries come in any order (FX-18).
        with _changing_log(game, None if game.system.cards else attempt.revision):
            referee = replay.referee_of(game)
            if len(referee.log) >= MAX_MOVES and not attempt.action.startswith("finish"):
                raise Refused("RE-1", f"A game takes {MAX_MOVES:,} entries. End this one now.")
            entry = referee.entry(
                attempt.action,
                attempt.subject,
                attempt.typed,
                real=attempt.real,
                site=Dice(game.seed) if attempt.site_rolls else None,
                by=official.user.username,
                rank=official.rank,
            )
            data = msgspec.to_builtins(entry)
            game.moves.create(number=len(referee.log) + 1, token=attempt.token, data=data)


def undo(game: Game, revision: int) -> None:
    if game.system.cards:
        raise Refused("FX-18", "Entries are voided with a reason, never erased.")
    with _open_game(game), _changing_log(game, revision):
        if last := game.moves.last():
            last.delete()


def hand_in(official: Official, revision: int) -> None:
    """Raises Refused unless the game has ended in a result."""
    game = official.game
    with _open_game(game):
        if revision != game.revision:
            raise LateError(STALE)
        if game.fight and not game.fight.settled:
            fights.file_result(game.fight, replay.referee_of(game).result(), by=official.user)


def discard(game: Game) -> None:
    with _open_game(game):
        if game.fight and game.fight.settled:
            raise LateError("The battle has its result, so its game is kept.")
        if game.fight:
            announce(game.fight, "The GM has discarded the referee's game.")
        game.delete()


def name_umpire(game: Game, username: str, *, chief: bool) -> None:
    """He will see both forces, so he has no seat, and both sides are told who he is."""
    with _open_game(game):
        users = User.objects.filter(is_active=True)
        user = (
            users.filter(username=username).first()
            or users.filter(username__iexact=username).first()
        )
        if user is None:
            raise Refused("FX-2", f"There is no account “{username[:40]}”.")
        if game.fight and game.fight.campaign.seats.filter(user=user).exists():
            raise Refused("FX-2", f"{user} has a seat in this campaign, so he is not neutral.")
        if game.umpires.count() >= MAX_UMPIRES:
            raise Refused("FX-2", f"A game has {MAX_UMPIRES} umpires at most.")
        if game.fight and not game.umpires.contains(user):
            tenures.note_both_sides(game.fight.campaign, user)
            announce(game.fight, f"{user} is an umpire, and sees both forces.")
        game.umpires.add(user)
        if chief and not game.fight:
            game.chief = user
            game.save(update_fields=["chief"])


def remove_umpire(game: Game, username: str) -> None:
    game.umpires.remove(*game.umpires.filter(username=username))
    Game.objects.filter(pk=game.pk, chief__username=username).update(chief=None)
