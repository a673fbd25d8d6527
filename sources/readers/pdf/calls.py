"""The PDFium functions that are called for every line or object, without pypdfium2's checks of arguments.

Those checks cost more than the calls, and reading must stay within twice the time of the bare text.
"""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_int, c_void_p
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ....core.errors import InputError
from ...files import ENCRYPTED
from .streams import check_streams

_ONE_AT_A_TIME = threading.RLock()
"""PDFium is not safe in threads."""


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    check_streams(data)
    with _ONE_AT_A_TIME:
        try:
            with closing(pdfium.PdfDocument(data)) as document:
                yield document
        except pdfium.PdfiumError as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise InputError(ENCRYPTED if locked else "It is damaged or incomplete.") from None


class ObjectHandle(c_void_p):
    """Unlike its base class, ctypes does not turn it into an integer."""


def wide_text(function: Any, *arguments: Any) -> str:
    """From a function that first says how large a buffer it needs."""
    size = function(*arguments, None, 0)
    function(
        *arguments, ctypes.cast(buffer := ctypes.create_string_buffer(size), function.argtypes[-2]), size
    )
    return buffer.raw[:-2].decode("utf-16-le", "replace")


def _direct(function: Any, result: Any = c_int) -> Any:
    """Its arguments must be ctypes objects, or integers that fit a C int."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, c_void_p).value or 0)


def into(array: ctypes.Array) -> list[Any]:
    """A pointer to each of its elements."""
    size = ctypes.sizeof(array) // len(array)
    return [ctypes.byref(array, size * n) for n in range(len(array))]


page_object = _direct(raw.FPDFPage_GetObject, ObjectHandle)
form_size = _direct(raw.FPDFFormObj_CountObjects)
object_type = _direct(raw.FPDFPageObj_GetType)
object_matrix = _direct(raw.FPDFPageObj_GetMatrix)
object_bounds = _direct(raw.FPDFPageObj_GetBounds)
fill_colour = _direct(raw.FPDFPageObj_GetFillColor)
font_size = _direct(raw.FPDFTextObj_GetFontSize)
render_mode = _direct(raw.FPDFTextObj_GetTextRenderMode)
set_active = _direct(raw.FPDFPageObj_SetIsActive)
character_box = _direct(raw.FPDFText_GetLooseCharBox)
page_text = _direct(raw.FPDFText_GetText)
text_object = _direct(raw.FPDFText_GetTextObject, c_void_p)
path_segments = _direct(raw.FPDFPath_CountSegments)
draw_mode = _direct(raw.FPDFPath_GetDrawMode)
has_transparency = _direct(raw.FPDFPageObj_HasTransparency)
clip_path = _direct(raw.FPDFPageObj_GetClipPath, ObjectHandle)
clip_paths = _direct(raw.FPDFClipPath_CountPaths)
_form_object = _direct(raw.FPDFFormObj_GetObject, ObjectHandle)


def form_object(form: ObjectHandle, index: int) -> ObjectHandle:
    return _form_object(form, ctypes.c_ulong(index))
