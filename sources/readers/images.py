"""Scans and photographs of pages, as picture files."""

import io
import warnings

from PIL import Image, ImageOps, ImageSequence

from ...core import limits
from ...core.errors import InputError
from .notes import Notes
from .pages.lines import Line, running_text
from .pages.margins import LineNumbers
from .pages.ocr import LONGEST_SIDE, noted_lines, recognise
from .pages.tables import with_tables

_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
_PAGE_INCHES = 11
_SMALLEST_PAGE = 500 * 300


def image_text(data: bytes, language: str, notes: Notes) -> str:
    """A TIFF file may have many pages."""
    numbers, pages = LineNumbers(), []
    with _opened(data) as file:
        count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
        if count > limits.DOCUMENT_PAGES:
            raise InputError(f"It has {count:,} pages; the limit is {limits.DOCUMENT_PAGES:,}.")
        for number, frame in zip(range(1, count + 1), ImageSequence.Iterator(file), strict=False):
            pages.append(with_tables(numbers.removed(_lines(frame, language, number, notes))))
    return running_text(pages)


def could_be_a_page(data: bytes) -> bool:
    """By its size. A logo or an icon is smaller."""
    try:
        with _opened(data) as file:
            return file.width * file.height >= _SMALLEST_PAGE
    except (InputError, OSError):
        return False


def _opened(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Image.UnidentifiedImageError:
        raise InputError("It is damaged, or is no picture.") from None


def _too_large() -> InputError:
    return InputError(f"It has more than {limits.PICTURE_DOTS:,} dots. Scan it at 300 dots an inch.")


def _lines(frame: Image.Image, language: str, number: int, notes: Notes) -> list[Line]:
    if frame.width * frame.height > limits.PICTURE_DOTS:
        raise _too_large()
    across, down = (float(dots) for dots in frame.info.get("dpi", (1, 1)))
    picture = ImageOps.exif_transpose(frame)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    picture = picture.convert("L")
    if 1.5 * down < across < 3 * down:  # A fax has half as many dots down as across.
        picture = picture.resize((picture.width, round(picture.height * across / down)))
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return noted_lines(
        recognise(picture, max(70, max(picture.size) // _PAGE_INCHES), language), number, notes
    )
