"""Any units on the skirmish map, at the opening of any step."""

from msgspec.structs import replace

import engine
from cases.forces import make_unit
from engine.dice import Dice
from engine.resolution import open_step
from engine.rules.table import Table
from engine.scenarios import lay_out
from tests.support.scenarios import skirmish


def us(id, type, hex, **options):
    return make_unit(id, "us", type, hex, command="us-first", **options)


def german(id, type, hex, **options):
    return make_unit(id, "german", type, hex, command="german-first", **options)


def opened(state, step):
    table = Table(state, Dice("test"))
    open_step(table, step)
    return table.freeze()


def position(*units, step="movement", **scenario):
    return opened(lay_out(replace(skirmish(), units=units, **scenario)), step)


def us_view(*units, **options):
    return engine.observe(position(*units, **options), "us")
