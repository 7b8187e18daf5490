"""What is exported comes back the same."""

import csv
import io
import shutil

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from campaign.scenario_files import read_scenario, scenario_from
from campaign.scenario_files.roster import Row
from tests.support.sheets import BLANK, CLEAN, imported, previewed, roster
from workshop.parts import texts_of
from workshop.sheets.exporting import export
from workshop.sheets.importing import preview
from workshop.sheets.layout import LAYOUTS

EMPTY = {"forces": "{}", "catalogue": "{}", "tables": "{platoons: {}, companies: {}}"}


@pytest.mark.parametrize(("format", "sheets"), [("xlsx", ["forces"]), ("csv", LAYOUTS)])
def test_st_vith_is_rebuilt_from_its_export_alone(st_vith_files, format, sheets):
    texts = st_vith_files.texts
    uploads = [(file.name, file.data) for file in (export(texts, format, each) for each in sheets)]
    found = preview(texts | EMPTY, uploads)
    assert (found.errors, found.notes) == ((), ())
    assert scenario_from(texts | EMPTY | found.texts, "st-vith") == st_vith_files
    again = preview(texts, uploads)
    assert (again.differences, again.texts) == ((), {})


def test_and_with_each_side_formation_and_command_named_only_once(st_vith_files):
    header, *rows = csv.reader(io.StringIO(export(st_vith_files.texts, "csv").data.decode()))
    once = [
        [cell if at > 3 or row[: at + 1] != above[: at + 1] else "" for at, cell in enumerate(row)]
        for above, row in zip([header, *rows], rows, strict=False)
    ]
    csv.writer(text := io.StringIO()).writerows([header, *once])
    found = previewed(text.getvalue(), st_vith_files.texts)
    assert (found.errors, found.texts) == ((), {})


def test_and_with_its_rows_sorted(st_vith_files):
    header, *lines = export(st_vith_files.texts, "csv").data.splitlines()
    lines.sort(key=lambda line: line.split(b",")[-2])
    found = previewed(b"\n".join([header, *lines]), st_vith_files.texts)
    assert (found.errors, found.differences) == ((), ())


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_awkward_names_and_deep_formations_come_back(format):
    formations = ("=A > B", "-1", "'s-Hertogenbosch", "Total", "Division")
    rows = tuple(
        Row(
            side="americans",
            formations=formations[:depth],
            command=f"1-{depth}",
            command_name="@home",
            id=f"00{depth}",
            label=f"{depth}/38",
            name=f'=HYPERLINK("x");+{depth}',
            table="rifle",
        )
        for depth in range(6)
    )
    assert roster(export(BLANK | texts_of(roster=rows), format).data) == rows


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_template_imports_as_it_is(format):
    rows = roster(export(BLANK, format, template=True).data)
    assert [(row.label, row.hex, row.entry) for row in rows[:3]] == [
        ("A/1", "A1", None),
        ("B/1", None, None),
        ("E/1", None, "north-road"),
    ]


def test_the_workbook_offers_the_allowed_values_and_keeps_labels_as_text():
    book = load_workbook(io.BytesIO(export(BLANK, "xlsx", template=True).data))
    forces, offered = book["Forces"], {}
    for rule in forces.data_validations.dataValidation:
        tab, cells = rule.formula1.split("!")
        heading = forces.cell(1, next(iter(rule.sqref)).min_col).value
        offered[heading] = [cell.value for (cell,) in book[tab][cells] if cell.value]
    assert offered["Side"] == ["americans", "germans"]
    assert offered["Table"][:2] == ["rifle", "motor"]
    assert "veteran" in offered["Experience"]
    assert forces.column_dimensions["F"].number_format == "@"
    assert "Each row of Forces is one unit" in str(list(book["Help"].values))


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := io.StringIO()), stderr=out)
    return out.getvalue()


def test_the_commands_export_a_folder_and_import_into_one(tmp_path, st_vith_files):
    folder = shutil.copytree(settings.STVITH_ASSETS / "fixtures/st-vith", tmp_path / "st-vith")
    run("export_forces", "st-vith", file := tmp_path / "forces.csv")
    (folder / "forces.yaml").write_text("{}")
    assert "Forces: added a-168, Company A" in run("import_forces", file, folder, "--dry-run")
    assert (folder / "forces.yaml").read_text() == "{}"
    assert run("import_forces", file, folder).endswith("Changed forces.yaml.\n")
    assert read_scenario(folder) == st_vith_files


def test_an_import_with_errors_lists_them_and_writes_nothing(tmp_path):
    files = imported(CLEAN)
    for stem, text in files.items():
        (tmp_path / f"{stem}.yaml").write_text(text)
    (tmp_path / "a.csv").write_text(CLEAN.replace("rifle", "rifel"))
    with pytest.raises(CommandError, match=r"(?s)2 errors.*row 2, column F.*row 3, column F"):
        run("import_forces", tmp_path / "a.csv", tmp_path)
    assert (tmp_path / "forces.yaml").read_text() == files["forces"]
