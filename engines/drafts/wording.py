"""Small changes by which one copy's wording suits whoever and whatever fills its slots."""

import re
from collections.abc import Mapping

from ...core.meaning import Marks
from ...core.templates import Slot

HONORIFIC = "Mr. or Ms."
_PRONOUN = re.compile(
    r"(?i)\b(?:(?:s?he|his|hers?|him(?:self)?|herself)"
    r"(?:(?:,? or |, |/)(?:s?he|his|hers?|him(?:self)?|herself|its?|itself))+"
    r"|s/he|s\)he|(s?he|his|her|him|himself|herself))\b"
)
_EITHER = {
    "he": "he or she",
    "she": "he or she",
    "his": "his or her",
    "him": "him or her",
    "himself": "himself or herself",
    "herself": "himself or herself",
}
_BEFORE_DAY = re.compile(
    r"(?i)(\b(?:of|on|effective|dated) )?\b(?:the|this) (?:_+ )?(?=\[([^\[\]]+)\]([.,;])?)"
)
_MISPRINTS = [
    (re.compile(pattern), mended)
    for pattern, mended in (
        (
            r"\b(the|of|to|and|in|shall|by and (?:between|among)) (?:\1|(?<=between )by and among)\b(?!-)",
            r"\1",
        ),
        (r"([:;,]) ?\1|(?<=[a-z]{4})(\.)\.(?!\.)", r"\1\2"),
        (r"(?<=[:.])`$|(?<=“) | (?=[,;] )", ""),
        (r"\((the |this )?(?:“([A-Z][\w ]{1,30})|([A-Z][\w ]{1,30})”)\)", r"(\1“\2\3”)"),
        (r"(?<=[a-z][”\"])(?=(?:shall|means)\b)", " "),
        (r"^o (?=[A-Z])", "• "),
    )
]


def without_misprints(text: str) -> str:
    """Only those whose mending changes no meaning: a doubled word or stop, a term's lost quotation mark."""
    for misprint, mended in _MISPRINTS:
        text = misprint.sub(mended, text)
    return text


def with_gaps_marked(text: str, marks: Marks) -> str:
    """An unsigned form's blanks may have been spaces, which reading has closed up."""
    text = marks.lost_date.sub("[Date]", text)
    text = marks.lost_party.sub(
        lambda found: f"{found[1]} [{found[2] or found[3]}]{' ' * bool(found[2])}", text
    )
    return re.sub(r"(?<=[a-z,] )\[ +\](?=[,.]| [a-z])", "_____", text)


def for_anyone(text: str, slots: Mapping[str, Slot], has_person: bool, marks: Marks) -> str:
    """`the 3rd day of June` is filled with any date, and `he` stands for whoever signs."""

    def before_date(found: re.Match[str]) -> str:
        is_day = (
            (slot := slots.get(found[2]))
            and slot.type in ("date", "text")
            and "day of" in slot.example.lower()
        )
        is_day = is_day or (found[1] and slot and slot.type == "date" and found[3])
        return (found[1] or "on ") if is_day else found[0]

    def either(found: re.Match[str]) -> str:
        if not (word := found[1]):
            return found[0]
        is_object = marks.after_object.match(text, found.end())
        both = _EITHER.get(word.lower()) or ("him or her" if is_object else "his or her")
        return both.upper() if word.isupper() else both.capitalize() if word.istitle() else both

    text = re.sub(r"(?<=\])(['’])(?= [a-z])", r"\1s", text) if "‘" not in text and " '" not in text else text
    text = marks.spelt_out.sub(r"\1\2", text)
    text = re.sub(r"\bM(?:r|s|rs)\.? (?=\[)", f"[{HONORIFIC}] ", _BEFORE_DAY.sub(before_date, text))
    return _PRONOUN.sub(either, text) if has_person else text
