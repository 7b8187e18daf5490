from typing import Any

from django.core.management import BaseCommand

from stvith import demo


class Command(BaseCommand):
    help = "Set up the demo on an empty site, and list its accounts. Any other site is left alone."

    def handle(self, **options: Any) -> None:
        if demo.is_possible():
            self.stdout.write(demo.table(demo.prepare()))
