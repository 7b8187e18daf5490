"""A battle's result as a form. It reads numbers; `engine.check_result` judges them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from django import forms

from battles.panel import condition
from engine.model.base import Side
from engine.model.battles import Battle, Damage, Result, SideResult
from engine.model.forces import Element, Platoon, Unit
from engine.model.state import State
from engine.rules.results.rosters import roster

_ENDINGS = {
    "conceded": "The {} withdrew by agreement (RE-4)",
    "surrendered": "The {} surrendered, and lose everything (RE-5)",
    "collapsed": "The game surrendered for the {}; the rest retreat (RE-5)",
}
_DAMAGE = [("", "In action"), *((d, d.replace("-", " ").capitalize()) for d in get_args(Damage))]


class _Count(forms.IntegerField):
    """A text box, because a browser's number box throws away what it cannot read."""

    def __init__(self, label: str, initial: int | None) -> None:
        super().__init__(
            label=label,
            initial=initial,
            required=False,
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        )


class _Percent(_Count):
    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and value.strip().removesuffix("%"))


@dataclass(frozen=True)
class ElementFields:
    element: Element
    name: str
    lost: forms.BoundField
    damage: forms.BoundField | None


@dataclass(frozen=True)
class CompanyFields:
    unit: Unit
    condition: str
    total: forms.BoundField
    platoons: list[tuple[Platoon, list[ElementFields]]]

    @property
    def elements(self) -> list[ElementFields]:
        return [fields for _, platoon in self.platoons for fields in platoon]

    @property
    def men(self) -> int:
        return sum(fields.element.men for fields in self.elements)

    @property
    def itemized(self) -> bool:
        return any(e.lost.value() or (e.damage and e.damage.value()) for e in self.elements)


@dataclass(frozen=True)
class SideFields:
    side: Side
    name: str
    figures: dict[str, forms.BoundField]
    """By the name of SideResult's field."""
    companies: list[CompanyFields]

    @property
    def men(self) -> int:
        return sum(company.men for company in self.companies)


class ResultForm(forms.Form):
    def __init__(
        self, state: State, battle: Battle, earlier: Result, data: Mapping[str, Any] | None
    ) -> None:
        super().__init__(data, label_suffix="")
        self._state, self._battle = state, battle
        sides = (battle.attacker, battle.defender)
        endings = {
            f"{how}:{side}": words.format(state.armies[side].name)
            for side in sides
            for how, words in _ENDINGS.items()
        }
        self.fields["ending"] = forms.ChoiceField(
            label="How it ended",
            required=False,
            choices=[("", "Fought out, or a cease-fire"), *endings.items()],
            initial=next(
                (f"{how}:{side}" for how in _ENDINGS if (side := getattr(earlier, how))), ""
            ),
        )
        self.sides = [self._side(side, earlier.sides.get(side, SideResult())) for side in sides]

    def result(self) -> Result:
        """Of a valid form."""
        how, _, side = self.cleaned_data["ending"].partition(":")
        ending = {how: side} if how else {}
        return Result({fields.side: self._figures(fields) for fields in self.sides}, **ending)

    def _figures(self, side: SideFields) -> SideResult:
        elements = [fields for company in side.companies for fields in company.elements]
        return SideResult(
            **self._given(side.figures),
            totals=self._given({company.unit.id: company.total for company in side.companies}),
            losses=self._given({fields.element.id: fields.lost for fields in elements}),
            damage=self._given({e.element.id: e.damage for e in elements if e.damage}),
        )

    def _given(self, fields: Mapping[Any, forms.BoundField]) -> dict[Any, Any]:
        values = {key: self.cleaned_data[field.name] for key, field in fields.items()}
        return {key: value for key, value in values.items() if value not in (None, "")}

    def _add(self, name: str, field: forms.Field) -> forms.BoundField:
        field.error_messages["invalid"] = f"{field.label}: write a whole number."
        field.widget.attrs["aria-label"] = field.label
        self.fields[name] = field
        return self[name]

    def _side(self, side: Side, earlier: SideResult) -> SideFields:
        name = self._state.armies[side].name
        figures = {
            "morale": _Percent(f"Morale of the {name}", earlier.morale),
            "fit": _Count(f"Men fit of the {name}", earlier.fit),
        }
        if self._battle.type == "meeting":
            figures["flags"] = _Count(f"Flags of the {name}", earlier.flags or None)
        bound = {key: self._add(f"{key}-{side}", field) for key, field in figures.items()}
        return SideFields(side, name, bound, list(self._companies(side, earlier)))

    def _companies(self, side: Side, earlier: SideResult) -> Iterator[CompanyFields]:
        fighters = roster(self._state, self._battle.forces[side])
        present = {element.id for _, element in fighters}
        for unit in {unit.id: unit for unit, _ in fighters}.values():
            total = _Count(f"Men lost by {unit.name}", earlier.totals.get(unit.id))
            platoons = [
                (platoon, [self._element(unit, platoon, each, earlier) for each in elements])
                for platoon in unit.platoons
                if (elements := [each for each in platoon.elements if each.id in present])
            ]
            yield CompanyFields(
                unit, condition(self._state, unit), self._add(f"total-{unit.id}", total), platoons
            )

    def _element(
        self, unit: Unit, platoon: Platoon, element: Element, earlier: SideResult
    ) -> ElementFields:
        type = self._state.catalogue[element.type]
        whose = f"{type.name} ({element.id}), {platoon.name}, {unit.name}"
        lost = _Count(f"Men lost by {whose}", earlier.losses.get(element.id))
        damage = None
        if type.role in ("vehicle", "gun"):
            choice = forms.ChoiceField(
                label=f"State of {whose}",
                required=False,
                choices=_DAMAGE,
                initial=earlier.damage.get(element.id),
            )
            damage = self._add(f"damage-{element.id}", choice)
        return ElementFields(element, type.name, self._add(f"lost-{element.id}", lost), damage)
