"""Tells clauses from what only stands among them: labels, headers, lines of names and table rows."""

from .word_encoding import EncodedText

_SHORT = 5
_TABLE_ROW = 8
_WEIGHTY = set("!$u")


def is_formality(part: str, passage: EncodedText) -> bool:
    """A title or a signature block, so long as it states no duty and no figure."""
    return part in ("title", "signature") and _WEIGHTY.isdisjoint(passage.shape[passage.lead :])


def is_remark(passage: EncodedText) -> bool:
    """A note to the drafter, which is meant to be taken out."""
    wording = passage.wording
    return wording[:1] + wording.rstrip(". ")[-1:] == "[]" and passage.encoder.meaning.is_remark(wording)


def is_fragment(passage: EncodedText) -> bool:
    """It makes no statement. A field with a figure, such as `Excess: $500`, does."""
    shape, text = passage.shape[passage.lead :], passage.text
    plain, is_closed = shape.count("w") + shape.count("!"), text.rstrip('"”’)').endswith((".", ";", ":"))
    if " | " in text and plain < _TABLE_ROW:
        return True
    if (passage.label and not passage.lead and _WEIGHTY.intersection(shape)) or (
        text.isupper() and len(shape) >= _SHORT and "!" in shape
    ):
        return False
    if len(shape) < _SHORT:
        return not (is_closed and (plain or ("U" in shape and "s" not in shape)))
    return 4 * plain < len(shape) and not (is_closed and (plain or text.isupper()))


def says_nothing(part: str, passage: EncodedText) -> bool:
    """A fragment of names, numbers and labels alone, whose coming or going is no finding."""
    words = set(passage.shape[passage.lead :])
    return is_formality(part, passage) or (is_fragment(passage) and words.isdisjoint({"w", *_WEIGHTY}))
