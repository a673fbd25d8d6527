"""Refusing a PDF whose pages unpack to more than PDFium can hold, since PDFium would end the process."""

import base64
import re
import zlib
from contextlib import suppress

from ....core import limits
from ....core.errors import InputError

_BEST_PACKING = 1032
"""Deflate can pack no tighter."""
_NO_DRAWING = re.compile(rb"/Subtype\s*/(?!Form)|/Length1|/EmbeddedFile")
_FILTER = re.compile(rb"/(Flate|ASCII85|ASCIIHex)Decode")


def check_streams(data: bytes) -> None:
    """Only the few streams that could be too large are unpacked."""
    end = 0
    while (start := data.find(b"stream", end)) >= 0 and (stop := data.find(b"endstream", start + 6)) >= 0:
        entries, end = data[max(end, start - 600) : start].rpartition(b" obj")[2], stop + 9
        most = (stop - start) * _BEST_PACKING ** min(3, entries.count(b"/FlateDecode"))
        if most <= limits.DRAWING_BYTES or _NO_DRAWING.search(entries):
            continue
        if len(_unpacked(data[start + 6 : stop], _FILTER.findall(entries))) > limits.DRAWING_BYTES:
            raise InputError(
                f"One of its pages unpacks to more than {limits.megabytes(limits.DRAWING_BYTES)}."
            )


def _unpacked(content: bytes, filters: list[bytes]) -> bytes:
    """Up to just past the limit. A damaged stream is left for PDFium to judge."""
    with suppress(zlib.error, ValueError):
        for name in filters:
            if name == b"Flate":
                content = zlib.decompressobj().decompress(content.lstrip(), limits.DRAWING_BYTES + 1)
            elif name == b"ASCII85":
                content = base64.a85decode(content.strip(), adobe=True)
            else:
                content = bytes.fromhex(content.partition(b">")[0].decode())
    return content
