"""What the commands that read and write maps share."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path

from django.core.management import BaseCommand, CommandError

from documents import DocumentError
from engine.rules.wording import counted
from maps.files import map_text
from maps.imported import Imported


class MapCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--force", action="store_true", help="Replace a file that exists.")

    def execute(self, *args: object, **options: object) -> str | None:
        try:
            return super().execute(*args, **options)
        except DocumentError as error:
            raise CommandError(error) from error


class ImportCommand(MapCommand):
    """The map goes to a file or to standard output, and the report to standard error."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "output",
            type=Path,
            nargs="?",
            help="The map.yaml to write, or its folder. By default the map is printed.",
        )
        super().add_arguments(parser)

    def deliver(self, imported: Imported, output: Path | None, force: bool) -> None:
        data, text = imported.map, map_text(imported.map)
        if output is None and hasattr(self.stdout, "buffer"):
            self.stdout.buffer.write(text.encode())  # UTF-8, whatever the console's encoding.
        elif output is None:
            self.stdout.write(text)
        else:
            write_files({output / "map.yaml" if output.is_dir() else output: text.encode()}, force)
        parts = {"place": data.places, "road": data.roads, "river": data.rivers}
        counts = ", ".join(counted(len(some), noun) for noun, some in parts.items())
        size = f"{counted(data.rows, 'row')} by {counted(data.columns, 'column')}"
        summary = f"{data.name}: {size}, with {counts} and {counted(len(data.bridges), 'bridge')}."
        for line in (summary, *imported.notes):
            self.stderr.write(line, style_func=str)


def write_files(files: Mapping[Path, bytes], force: bool) -> None:
    try:
        for path, content in files.items():
            if not force and path.exists() and path.read_bytes() != content:
                raise CommandError(f"{path} exists. Add --force to replace it.")
        for path, content in files.items():
            path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"{error.filename}: cannot be written: {error.strerror}") from error
