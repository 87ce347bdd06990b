"""The `athas` command, with the bare view added to the site."""

import os
import sys

from django.conf import settings

from athas.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "athas.settings"
    settings.ROOT_URLCONF = "tests.benchmarks.urls"
    sys.exit(main())
