"""Reading a page, by BeautifulSoup's names and at lxml's speed."""

import re
from functools import cache

from cssselect import HTMLTranslator
from lxml import etree
from lxml.html import defs

TAGS = defs.tags | {"bdi", "dialog", "main", "path", "svg", "template", "use"}
COMBINATOR = re.compile(r"[\s>+~]")
WITH_ID = etree.XPath("descendant::*/@id[. = $id]/..")
SHOWN = etree.XPath(
    "descendant::text()[not(ancestor::script or ancestor::style or ancestor::template)]",
    smart_strings=False,
)


def parse(html):
    return Element(etree.HTML(html or "<p>"))


@cache
def compiled(selector, axis="descendant-or-self::"):
    return etree.XPath(HTMLTranslator().css_to_xpath(selector, axis))


class Element:
    def __init__(self, node):
        self.node = node

    def __eq__(self, other):
        return isinstance(other, Element) and self.node is other.node

    def __hash__(self):
        return hash(self.node)

    def __repr__(self):
        return etree.tostring(self.node, method="html", encoding="unicode", with_tail=False)

    def __getitem__(self, attribute):
        return self.node.attrib[attribute]

    __iter__ = __contains__ = None  # or Python would try them through __getitem__

    def __getattr__(self, tag):
        """`row.th` is the first <th> inside, or None."""
        if tag not in TAGS:
            raise AttributeError(tag)
        return self.find(tag)

    def get(self, attribute, default=None):
        return self.node.get(attribute, default)

    def has_attr(self, attribute):
        return attribute in self.node.attrib

    @property
    def attrs(self):
        return dict(self.node.attrib)

    @property
    def name(self):
        return self.node.tag

    @property
    def text(self):
        return self.get_text()

    def get_text(self, separator=""):
        return separator.join(SHOWN(self.node))

    def select(self, selector):
        """The elements inside that match. As in a browser, their ancestors may be outside."""
        if self.node.getparent() is None:
            return [Element(node) for node in compiled(selector)(self.node)]
        if not COMBINATOR.search(selector):
            return [Element(node) for node in compiled(selector, "descendant::")(self.node)]
        found = compiled(selector)(self.node.getroottree())
        return [Element(node) for node in found if self.node in node.iterancestors()]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    def by_id(self, id_):
        if not (found := WITH_ID(self.node, id=id_)):
            raise KeyError(id_)
        return Element(found[0])

    def find_all(self, tag=None, **attributes):
        return list(_having(self.node.iterdescendants(tag or "*"), attributes))

    def find(self, tag=None, **attributes):
        return next(_having(self.node.iterdescendants(tag or "*"), attributes), None)

    def find_parent(self, tag=None, **attributes):
        return next(_having(self.node.iterancestors(tag or "*"), attributes), None)

    @property
    def parent(self):
        return self.find_parent()


def _having(nodes, attributes):
    for name, value in attributes.items():
        if name == "class_" or not isinstance(value, str):
            raise TypeError(f"{name}={value!r} is not an attribute's exact text: use select().")
        nodes = filter(lambda node, name=name, value=value: node.get(name) == value, nodes)
    return map(Element, nodes)
