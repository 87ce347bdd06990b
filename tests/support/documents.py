"""Files on their way in and out: pictures, character files and PDFs."""

import json
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pypdf import PdfReader

from tests.support.visitor import nonce


def picture(size=(800, 600), kind="JPEG", **options):
    content = BytesIO()
    Image.new("RGB", size, "sienna").save(content, kind, **options)
    return content.getvalue()


def set_portrait(visitor, content):
    data = {"portrait": SimpleUploadedFile("me.jpg", content)} | nonce()
    return visitor.visit(visitor.client.post(f"/characters/{visitor.pk}/portrait/", data).url)


def download(visitor, path="file/"):
    return json.loads(visitor.client.get(f"/characters/{visitor.pk}/{path}").getvalue())


def preview(visitor, *contents, name="hero.json"):
    encoded = (c if isinstance(c, bytes) else json.dumps(c).encode() for c in contents)
    data = {"files": [SimpleUploadedFile(name, each) for each in encoded]} | nonce()
    response = visitor.client.post("/import/", data)
    return visitor.visit(response.url) if response.status_code == 302 else visitor.read(response)


def keep(visitor):
    ticked = [box["value"] for box in visitor.page.select("[name=keep]")]
    response = visitor.client.post(visitor.url, {"keep": ticked} | nonce())
    return visitor.arrive(response) if len(ticked) == 1 else visitor.visit(response.url)


def pdf_pages(content):
    return PdfReader(BytesIO(content)).pages


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in pdf_pages(content)).split())
