"""A turn's beginning, its weather, and the campaign's end (TN)."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.base import Side
from engine.model.events import Event
from engine.model.scenario import Turn, Weather
from engine.model.state import State
from engine.rules.movement import restrictions
from engine.rules.organization import arrivals
from engine.rules.table import Table
from engine.rules.wording import listed

_OPENING_NEWS = frozenset(
    [
        "amendment",
        "weather",
        "markers",
        "front",
        "leave",
        "rejoined",
        "arrived",
        "delayed",
        "replacement-points",
    ]
)


def known_turns(state: State) -> tuple[Turn, ...]:
    """Each Dawn brings that day's weather (TN-4)."""
    return tuple(turn for turn in state.turns if turn.date <= state.now.date)


def forecast(state: State) -> Weather | None:
    """Tomorrow's prevailing weather: a rough guide, which does not give a clear turn away."""
    later = state.turns[len(known_turns(state)) :]
    weather = Counter(turn.weather for turn in later if turn.date == later[0].date)
    return weather.most_common(1)[0][0] if weather else None


def begin(table: Table) -> None:
    _forget_last_turn(table)
    if table.state.now.time == "dawn":
        _tell_weather(table)
    arrivals.move_front(table)
    restrictions.lift_expired(table)
    arrivals.rejoin(table)
    arrivals.reinforce(table)


def split_at_opening(events: Sequence[Event]) -> tuple[Sequence[Event], Sequence[Event]]:
    """Of a step that ended its turn: its own events, and those with which the next turn began."""
    news = (place for place, event in enumerate(events) if event.line.kind in _OPENING_NEWS)
    first = next(news, len(events))
    return events[:first], events[first:]


def end_campaign(table: Table) -> None:
    """TN-5."""
    state = table.state
    worth: dict[Side, int] = {
        side: sum(objective.value for objective in state.objectives if objective.holder == side)
        for side in table.sides
    }
    if len(set(worth.values())) == 1:
        table.announce("end", "TN-5", "The campaign is over, and drawn.")
        return
    winner = max(worth, key=worth.__getitem__)
    held = listed(objective.name for objective in state.objectives if objective.holder == winner)
    table.change(winner=winner)
    text = f"The campaign is over. The {state.armies[winner].name} hold {held}, and win."
    table.announce("end", "TN-5", text)


def _forget_last_turn(table: Table) -> None:
    for unit in table.each():
        table.put(
            replace(
                unit,
                reserve=False,
                spent=0,
                moved=False,
                attacked=False,
                may_pursue=False,
                shells={},
            )
        )
    for side in table.sides:
        table.remember(side, interdicted=(), air_reports=())
    table.change(interdicted=(), captures=())


def _tell_weather(table: Table) -> None:
    state = table.state
    today = known_turns(state)[state.turn :]
    skies = listed(f"{turn.weather} at {turn.time.capitalize()}" for turn in today)
    outlook = f" Tomorrow: mostly {weather}." if (weather := forecast(state)) else ""
    table.announce("weather", "TN-4", f"Today: {skies}. Ground: {state.now.ground}.{outlook}")
