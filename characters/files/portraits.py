"""Turning an uploaded picture into a small JPEG with no metadata."""

import struct
from base64 import b64encode
from io import BytesIO

from PIL import ExifTags, Image, UnidentifiedImageError

from rules.engine.problems import Code, Refusal

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS, MAX_JPEG_PIXELS = 16_000_000, 64_000_000  # a JPEG is decoded at a fraction of its size
SIDE = 512
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
MOST_KEPT = 300_000  # bytes; a larger JPEG is encoded again
TURNS = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
PAPER = "#fcf8ee"  # behind whatever is transparent


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else ""


def prepared(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        raise Refusal(Code.OVER_LIMIT, "The picture is larger than the limit of 15 MB.")
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:  # reads only the header
            most = MAX_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MAX_PIXELS
            if image.width * image.height > most:
                raise Image.DecompressionBombError
            if _is_prepared(image, content):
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


def _is_prepared(image: Image.Image, content: bytes) -> bool:
    """Whether it is a small JPEG with a bare header, and nothing after its end."""
    segments = [(name, len(data)) for name, data in getattr(image, "applist", ())]
    plain = segments == [("APP0", 14)] and image.mode == "RGB" and "progressive" not in image.info
    ends = content.find(b"\xff\xd9") == len(content) - 2
    return plain and ends and max(image.size) <= SIDE and len(content) <= MOST_KEPT


def _upright(image: Image.Image) -> Image.Image:
    """Rotate by the EXIF tag. ImageOps.exif_transpose would fail on a tag of the wrong type."""
    try:
        turn = TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (SyntaxError, ValueError, TypeError, struct.error):
        turn = None
    return image if turn is None else image.transpose(turn)


def _shrunk(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE, SIDE))
    upright = _upright(image)
    if upright.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        upright = upright.point(lambda level: level / 257)
    upright = upright.convert("RGBA")
    upright.thumbnail((SIDE, SIDE))
    fresh, jpeg = Image.new("RGB", upright.size, PAPER), BytesIO()
    fresh.paste(upright, mask=upright)
    fresh.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()
