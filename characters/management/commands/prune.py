from typing import Any

from django.core.management import BaseCommand

from characters import pruning


class Command(BaseCommand):
    help = "Delete abandoned guests and their characters, and whatever else has expired."

    def handle(self, **options: Any) -> None:
        total = sum(iter(pruning.sweep, 0))
        self.stdout.write(f"Characters and guests deleted: {total}.")
