"""Making any picture a small JPEG that says nothing of where or how it was taken."""

from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.engine.problems import Code, Refusal

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS, MAX_JPEG_PIXELS = 16_000_000, 64_000_000  # a JPEG is decoded at a fraction of its size
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
PAPER = "#fcf8ee"  # behind whatever is transparent


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else ""


def prepared(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        raise Refusal(Code.OVER_LIMIT, "The picture is larger than the limit of 15 MB.")
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:  # reads only the header
            if image.width * image.height > (
                MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS
            ):
                raise Image.DecompressionBombError
            if _is_prepared(image):
                image.load()
                return content  # so that a character file's round trip costs no quality
            return _shrunk(image)
    except Image.DecompressionBombError:
        message = "The picture has too many pixels: the limit is 16 million, or 64 for a JPEG."
        raise Refusal(Code.OVER_LIMIT, message) from None
    except UnidentifiedImageError:
        message = "That is not a JPEG, PNG, WebP, GIF or AVIF picture."
        raise Refusal(Code.BAD_CHOICE, message) from None
    except (OSError, ValueError, SyntaxError, RuntimeError):  # each decoder has its own
        raise Refusal(Code.BAD_CHOICE, "The picture is damaged or cut short.") from None


def _is_prepared(image: Image.Image) -> bool:
    segments = [name for name, _ in getattr(image, "applist", ())]
    return segments == ["APP0"] and image.mode == "RGB" and max(image.size) <= SIDE


def _shrunk(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE, SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((SIDE, SIDE))
    fresh, jpeg = Image.new("RGB", upright.size, PAPER), BytesIO()
    fresh.paste(upright, mask=upright)
    fresh.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
