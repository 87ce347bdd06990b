"""A test client that uses the admin as a rules editor does: it sends the forms that it is shown."""

from django.core.files.uploadedfile import SimpleUploadedFile

from rules.admin import entry_url
from rules.games import GAMES
from tests.support.visitor import Visitor


def filled(page, form):
    """What a browser would send for a form that is left as it is."""
    fields = [*form.select("[name]"), *page.select(f"[form='{form.get('id')}'][name]")]
    data = {}
    for field in fields:
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.option
            value = chosen["value"] if chosen else ""
        elif field.name == "textarea":
            value = field.text.removeprefix("\n").replace("\n", "\r\n")
        elif field.get("type") == "checkbox" and field.has_attr("checked"):
            value = field.get("value", "on")
        elif field.get("type") in ("checkbox", "submit", "file"):
            continue
        else:
            value = field.get("value", "")
        data.setdefault(field["name"], []).append(value)
    return data


class Editor(Visitor):
    def entry(self, table, slug, game="darksun", page="change"):
        return self.visit(entry_url(GAMES[game], table, slug).replace("/change/", f"/{page}/"))

    def catalog(self, path, game="darksun"):
        return self.visit(f"/admin/catalog/{game}/{path}/")

    def post(self, selector, fields=(), follow=True):
        """A field that is given None is left out, as an unticked box is."""
        form = self.page.select_one(selector)
        data = {k: v for k, v in (filled(self.page, form) | dict(fields)).items() if v is not None}
        self.read(self.client.post(form.get("action") or self.url, data, follow=follow))
        self.url = self.response.wsgi_request.get_full_path()
        assert self.response.status_code == (200 if follow else 302), self.errors
        return self

    def edit(self, table, slug, fields=(), game="darksun"):
        self.entry(table, slug, game).post("#content-main form", fields, follow=False)
        self.client.cookies.pop("messages")
        return self

    def publish(self, game="darksun", **fields):
        self.catalog("publish", game).post("#publish", fields)
        assert self.notice.startswith("Published")
        return self

    def upload(self, content, what="pack", game="darksun"):
        file = SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)
        return self.catalog("exchange", game).post("#upload", {"file": file, "what": what})

    def download(self, what, game="darksun"):
        return self.client.get(f"/admin/catalog/{game}/export/{what}/").getvalue()

    def all(self, selector):
        return [" ".join(each.text.split()) for each in self.page.select(selector)]

    @property
    def errors(self):
        return " ".join(self.all(".errorlist"))

    @property
    def notice(self):
        return " ".join(self.all(".messagelist li"))
