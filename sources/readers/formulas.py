"""Formulas, in Word's markup or in MathML, written on one line."""

import re
from typing import NamedTuple

from .notes import Notes
from .runs import shifted

_SIMPLE = re.compile(r"[\w.,%$€£]*|\([^()]*\)")
_IN_TURN = frozenset({
    "oMathPara", "oMath", "r", "t", "e", "num", "den", "sub", "sup", "deg", "fName", "lim", "box",
    "borderBox", "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "semantics",
})  # fmt: skip


class FormulaPart(NamedTuple):
    """name: that of its element. text: its own, or the value of a property."""

    name: str
    text: list[str]
    parts: "list[FormulaPart]"


def formula_text(formula: FormulaPart, notes: Notes) -> str:
    """Such as `(a+b)/2`."""
    settings = {
        setting.name: "".join(setting.text)
        for part in formula.parts
        if part.name.endswith("Pr")
        for setting in part.parts
    }
    parts = [
        formula_text(part, notes)
        for part in formula.parts
        if not part.name.endswith("Pr") and not part.name.startswith("annotation")
    ]
    match formula.name, parts:
        case "f" | "mfrac", [above, below]:
            return f" {_grouped(above)}/{_grouped(below)}"
        case "sSup" | "msup", [base, power]:
            return base + _index(power, 1)
        case "sSub" | "msub" | "limLow", [base, index]:
            return base + _index(index, -1)
        case "sSubSup" | "msubsup", [base, index, power]:
            return base + _index(index, -1) + _index(power, 1)
        case "rad", [*degree, base]:
            return f"{shifted(''.join(degree), 1)}√{_grouped(base)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "d" | "mfenced", _:
            inside = settings.get("sepChr", ", ").join(part.strip() for part in parts)
            return f"{settings.get('begChr', '(')}{inside}{settings.get('endChr', ')')}"
        case "nary", [first, last, term]:
            return f"{settings.get('chr', '∫')}{_index(first, -1)}{_index(last, 1)} {term}"
        case "func" | "eqArr", _:
            return " ".join(parts)
        case name, _ if name not in _IN_TURN:
            notes.unread("the layout of a formula")
            return " ".join([*formula.text, *parts])
    return "".join([*formula.text, *parts])


def _grouped(text: str) -> str:
    return text.strip() if _SIMPLE.fullmatch(text.strip()) else f"({text.strip()})"


def _index(text: str, shift: int) -> str:
    if not text or (text.isdecimal() and len(text) < 4):
        return shifted(text, shift)
    return ("^" if shift > 0 else "_") + _grouped(text)
