"""Crew stands (CD-18)."""

from collections.abc import Iterable, Sequence

from engine.model.offers import Refused
from engine.rules.wording import listed
from tactics.refereed.command_decision.state import PHASES, Battle, Kind, Stand, names
from tactics.refereed.command_decision.tables import Traits
from tactics.refereed.fields import Field, Given, many
from tactics.refereed.play import Action, Play


class Dismount(Action[Battle]):
    id, label, rule, minor = "dismount", "Dismount crews", "CD-18", True

    def subjects(self, game: Battle) -> Iterable[str]:
        allowed = game.settings.crew_stands and game.during(*PHASES)
        return [side for side in game.setup.sides if allowed and self.stands(game, side)]

    def stands(self, game: Battle, side: str) -> list[Stand]:
        return [s for s in game.stands() if s.side == side and s.kind == "vehicle"]

    def fields(self, game: Battle, subject: str) -> Sequence[Field]:
        return [many("stands", "Stands", names(self.stands(game, subject)))]

    def run(self, play: Play[Battle], given: Given) -> None:
        stands = [play.game.units[id] for id in given.words("stands")]
        for stand in stands:
            if stand.traits.combat:
                _form(play, [stand], "crew")
        _form_pairs(play, [stand for stand in stands if not stand.traits.combat], "crew")


class Merge(Dismount):
    id, label = "merge", "Merge crew stands"

    def stands(self, game: Battle, side: str) -> list[Stand]:
        crews = [s for s in game.stands() if s.side == side and s.kind == "crew"]
        return crews if len(crews) > 1 else []

    def run(self, play: Play[Battle], given: Given) -> None:
        _form_pairs(play, [play.game.units[id] for id in given.words("stands")], "personnel")


def _form_pairs(play: Play[Battle], stands: Sequence[Stand], kind: Kind) -> None:
    if len(stands) % 2:
        raise Refused("CD-18", f"It takes two to make a stand, and {stands[-1].name} is left over.")
    for pair in zip(stands[::2], stands[1::2], strict=True):
        _form(play, pair, kind)


def _form(play: Play[Battle], parts: Sequence[Stand], kind: Kind) -> None:
    first, word = parts[0], "crew" if kind == "crew" else "infantry"
    for part in parts:
        play.put(part, spent=True)
    stand = Stand(
        id=f"{first.id}+{word}",
        side=first.side,
        company=first.company,
        name=f"{first.name} {word}",
        kind=kind,
        chart=f"{first.side} {word}",
        quality=first.quality,
        traits=Traits(),
        elements=tuple(element for part in parts for element in part.elements),
        order=first.order,
        fired=any(part.fired for part in parts),
    )
    play.put(stand)
    play.say("CD-18", f"The men of {listed(part.name for part in parts)} make one {word} stand.")
    if kind == "crew":
        play.say("CD-18", "It cannot slip away when fired on, and gets no benefit as a target.")
