"""Buying gear. In creation a stack is one line, which is edited; in play each purchase is new."""

import secrets
from dataclasses import replace

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.gear import MAX_QUANTITY, BuyItem
from rules.darksun.engine.creation.entries.inventory import OnPossession, Restock
from rules.darksun.engine.creation.items import Possession
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import Armour, Item, Priced, Weapon
from rules.engine.entries import Offer
from rules.engine.problems import Code, Refusal, find, listed
from rules.engine.replay import Line


class Shop:
    def __init__(self, draft: DarkSunDraft) -> None:
        self.draft = draft
        self.possessions = draft.build.possessions
        self.owned: dict[str, list[Possession]] = {}
        for held in self.possessions.values():
            self.owned.setdefault(held.item.slug, []).append(held)
        # By item id, the latest purchase, unless the item has been sold, used or changed since.
        self.lines: dict[str, Line[Build]] = {}
        for line in draft.recent_lines:
            if isinstance(line.entry, BuyItem | Restock):
                self.lines[line.entry.id] = line
            elif isinstance(line.entry, OnPossession):
                self.lines.pop(line.entry.id, None)

    def entry(self, slug: str, quantity: int = 1, paid: int | None = None) -> BuyItem | Restock:
        if self.draft.finished and (stack := self._stack(slug)):
            return Restock(id=stack.id, quantity=quantity, paid=paid)
        return BuyItem(id=self.fresh_id(slug), item=slug, quantity=quantity, paid=paid)

    def made_of(self, slug: str, material: str, paid: int | None = None) -> BuyItem:
        return BuyItem(id=self.fresh_id(slug), item=slug, made_of=material, paid=paid)

    def offer(self, slug: str) -> Offer[Build]:
        """The offer to buy one more of an item."""
        if not self.draft.finished and (stack := self._stack(slug)):
            return self.offer_quantity(stack.id, stack.quantity + 1)
        return self.draft.offer(self.entry(slug))

    def basis_of_offer(self, ware: Priced) -> tuple[object, ...] | None:
        """All that an item's offer and its undo rest on. None for an attachment."""
        build = self.draft.build
        if not (isinstance(ware, Item) and build.career):
            return None
        owned = [(each, self.lines.get(each.id)) for each in self.owned.get(ware.slug, ())]
        bought = build.times_bought.get(ware.slug)
        return self.draft.finished, build.bits >= ware.price_bits, bought, owned

    def buy(self, slug: str) -> DarkSunDraft:
        if not self.draft.finished and (stack := self._stack(slug)):
            return self.set_quantity(stack.id, stack.quantity + 1)
        return self.draft.add(self.entry(slug))

    def offer_quantity(self, id_: str, quantity: int) -> Offer[Build]:
        """The offer to resize a stack. The price is for the change, so negative for fewer."""
        held = find(self.possessions, id_, "item")
        slug, name = held.item.slug, held.item.name
        more = BuyItem(id=self.fresh_id(slug), item=slug, quantity=quantity - held.quantity)
        offer = self.draft.offer(more)
        refusal = offer.refusal
        if refusal and refusal.code == Code.CANNOT_AFFORD:
            left = coins(self.draft.build.bits)
            message = f"{name}: {more.quantity} more would cost {offer.cost}, and you have {left}."
            refusal = Refusal(refusal.code, message, refusal.brief)
        if not 1 <= quantity <= MAX_QUANTITY:
            message = f"A stack holds 1 to {MAX_QUANTITY}."
            refusal = Refusal(Code.OVER_LIMIT, message, "Stack is full")
        elif held.attachments and quantity > 1:
            message = f"{name} has an attachment, so it cannot be stacked. Buy another in the shop."
            refusal = Refusal(Code.REQUIREMENT, message, "Has attachments")
        return replace(offer, title=replace(held, quantity=quantity).label, refusal=refusal)

    def set_quantity(self, id_: str, quantity: int) -> DarkSunDraft:
        """Resize a stack. Items already bought keep their price, and extra ones cost today's."""
        offer = self.offer_quantity(id_, quantity)
        if offer.refusal:
            raise offer.refusal
        held, line = self.possessions[id_], self.lines[id_]
        made_of = held.material.slug if held.material else None
        entry = BuyItem(id=id_, item=held.item.slug, quantity=quantity, made_of=made_of)
        if line.price != line.list_price or held.item.unpriced:
            pro_rata = line.price * quantity // held.quantity
            paid = pro_rata if quantity < held.quantity else line.price + offer.price
            entry = replace(entry, paid=paid)
        revision = self.draft.rewrite(line, entry)
        if revision.lost:
            raise Refusal(Code.CANNOT_AFFORD, f"That would take away {listed(revision.lost)}.")
        return revision.draft

    def _stack(self, slug: str) -> Possession | None:
        """The stack that a purchase joins. Weapons and armour stack only if sold in bundles."""
        item = find(self.draft.book.items, slug, "item")
        if isinstance(item, Weapon | Armour) and item.bundle == 1:
            return None
        plain = (e for e in self.owned.get(slug, ()) if not e.attachments and e.damage == "none")
        return next(plain, None)

    def fresh_id(self, slug: str) -> str:
        if self.draft.finished:
            # Random, so that an item bought while creation is reopened cannot get the same id.
            return f"{slug}-{secrets.token_hex(3)}"
        id_, number = slug, len(self.owned.get(slug, ()))
        while id_ in self.possessions:
            number += 1
            id_ = f"{slug}-{number}"
        return id_
