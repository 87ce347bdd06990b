"""Iroas's compendium: an article for each entry, linked to those that it touches."""

from collections.abc import Iterator

from rules.compendium import Article, Link, links
from rules.engine.wording import Fact
from rules.iroas.engine.rulebook import Option, Rulebook, Trait
from rules.iroas.facts import described, gives, item_facts, listed_ravdos_facts

KINDS = {
    "nation": "Nations",
    "step": "Lifepath steps",
    "option": "Lifepath options",
    "attribute": "Attributes",
    "skill": "Skills",
    "ravdos": "Ravdoi",
    "gear": "Starter gear",
    "term": "Glossary",
}


def of(book: Rulebook) -> Iterator[Article]:
    for slug, step in book.steps.items():
        options = book.options_at[slug].values()
        yield Article("step", step, (), [("Options", [_link(book, each) for each in options])])
        yield from (_option(book, each) for each in options)
    yield from (_trait(book, each) for each in (book.attributes | book.skills).values())
    for ravdos in book.ravdoi.values():
        yield Article("ravdos", described(book, ravdos), listed_ravdos_facts(ravdos))
    for item in book.house_items.values():
        facts = (Fact("House content", "house"), *item_facts(book, item))
        skill = links("skill", [book.skills.get(item.skill or "")])
        yield Article("gear", item, facts, [("Skill", skill)])
    yield from (Article("term", each) for each in book.terms.values())


def _link(book: Rulebook, option: Option) -> Link:
    return Link("nation" if option.step == next(iter(book.steps)) else "option", option)


def _option(book: Rulebook, option: Option) -> Article:
    rollable = book.attributes | book.skills
    given = (rollable.get(grant.trait) for grant in option.grants)
    own = (each for each in book.options.values() if option.slug in each.only_for)
    related = [
        ("Step", links("step", [book.steps[option.step]])),
        ("Changes", [Link(trait.kind, trait) for trait in given if trait]),
        ("Only for", links("nation", map(book.options.get, option.only_for))),
        ("Not for", links("nation", map(book.options.get, option.not_for))),
        ("Its own options", links("option", own)),
    ]
    facts = (Fact(book.steps[option.step].name), *gives(book, option))
    return Article(_link(book, option).kind, option, facts, related, more=[option.people])


def _trait(book: Rulebook, trait: Trait) -> Article:
    options = book.options.values()
    raising = (o for o in options if any(g.trait == trait.slug and g.amount > 0 for g in o.grants))
    offering = (o for o in options if any(trait.slug in book.pickable[p] for p in o.picks))
    weapons = (each for each in book.house_items.values() if each.skill == trait.slug)
    related = [
        ("Raised by", [_link(book, each) for each in raising]),
        ("Can be picked with", [_link(book, each) for each in offering]),
        ("Weapons", links("gear", weapons)),
    ]
    facts = [Fact(trait.group.capitalize())] if trait.group else []
    return Article(trait.kind, trait, facts, related)
