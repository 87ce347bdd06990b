from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.models import CatalogEntry, CatalogRow, Release


class EntryAdmin(admin.ModelAdmin[Any]):
    """The base of every catalog entry's admin."""

    list_display: tuple[str, ...] = ("name", "slug")
    search_fields = ("name", "slug", "text")

    def get_readonly_fields(self, request: HttpRequest, obj: CatalogEntry | None = None) -> Any:
        return ("slug",) if obj else ()


def inline(part: type[CatalogRow], stacked: bool = False, **options: Any) -> type:
    """The editor for an entry's parts of one kind."""
    base = admin.StackedInline if stacked else admin.TabularInline
    return type(f"{part.__name__}Inline", (base,), {"model": part, "extra": 0, **options})


@admin.register(Release)
class ReleaseAdmin(admin.ModelAdmin[Release]):
    """Releases are frozen: they can be read here, and nothing more."""

    list_display = ("__str__", "published_at", "notes")
    fields = ("hash", "game", "schema_version", "published_at", "notes")
    ordering = ("-published_at",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Release | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Release | None = None) -> bool:
        return False
