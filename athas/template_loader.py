"""Keeps the indentation of our templates out of the pages that they render."""

import re
from pathlib import Path
from typing import Any, cast

from django.template import Template
from django.template.base import TextNode
from django.template.loaders.base import Loader as BaseLoader
from django.template.loaders.cached import Loader as CachedLoader

LINE_BREAK = re.compile(r"[ \n]*\n[ \n]*")


class _Unindenting(BaseLoader):
    def get_template(self, *args: Any, **kwargs: Any) -> Template:
        template = super().get_template(*args, **kwargs)
        path = Path(template.origin.name)
        if path.suffix == ".html" and any(map(path.is_relative_to, self.engine.dirs)):
            for node in cast(list[TextNode], template.nodelist.get_nodes_by_type(TextNode)):
                node.s = LINE_BREAK.sub(" ", node.s)
        return template


class Loader(CachedLoader, _Unindenting):
    """Django's cached loader, with each line break and its indentation made one space.

    This is done once, after parsing, so errors keep their line numbers. Variables, mail and other
    apps' templates are left alone. Text for a <pre> or <textarea> must come from a variable.
    """
