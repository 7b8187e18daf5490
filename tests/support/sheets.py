"""A small scenario to import spreadsheets into, and seeded damage to files."""

import random

from workshop.blank import blank_files
from workshop.parts import Parts
from workshop.sheets.importing import preview

BLANK = blank_files("Test", 12, 12, ("Americans", "Germans"))
BLANK["scenario"] += "entries: {north-road: A5}\n"

CLEAN = """\
Side,Regiment,Battalion,Name,Label,Type,Quality,Strength,Hex,Arrives,Entry,Attached
americans,38th Infantry,1st Battalion,Company A,A/38,rifle,green,80,C3,,,"tank: 1, engineer: 2"
americans,38th Infantry,1st Battalion,Company B,B/38,rifle,regular,100,C4,,,
americans,38th Infantry,2nd Battalion,Company E,E/38,motor,veteran,95,,2 dawn,north-road,
germans,,Führer Begleit,1. Kompanie,1/FB,tank,elite,100,D10,,,
"""

_TOKENS = [
    *(bytes([mark]) for mark in b"\0\n\t\"'-:;,<>[]{}&*!|%#=\xff"),
    *(b"-1", b"0", b"1e999", b"nan", b"9" * 5_000, b"null", b"<<: ", b"\\ud800", b"---\n"),
    *("ü٣²\u2028".encode(), b"ZZZ99999", b"a" * 200),
]


def previewed(data, files=BLANK, name="oob.csv"):
    return preview(files, [(name, data.encode() if isinstance(data, str) else data)])


def imported(data, files=BLANK):
    found = previewed(data, files)
    assert not found.errors
    return files | found.texts


def roster(data, files=BLANK):
    return Parts(imported(data, files)).roster


def damaged(data, dice: random.Random):
    """With one to three stretches cut, copied or replaced."""
    for _ in range(dice.randint(1, 3)):
        start, other = dice.randrange(len(data) + 1), dice.randrange(len(data) + 1)
        insert = dice.choice([b"", dice.choice(_TOKENS), data[other : other + dice.randrange(30)]])
        data = data[:start] + insert + data[start + dice.choice([0, 1, 1, 2, 5, 20]) :]
    return data
