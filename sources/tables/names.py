"""Column names: making them usable, and what they suggest."""

import re
import unicodedata
from collections.abc import Iterable

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|#")
_COUNTS = frozenset({"of", "count", "total", "n", "days", "times", "per"})
_KEYS = frozenset({"id", "uuid", "guid", "key", "identifier", "mrn", "usubjid", "subjid", "ref", "reference"})
_DATES = frozenset(
    {"date", "dob", "datum", "fecha", "dt", "deadline", "birthday", "birthdate", "timestamp", "datetime"}
)
_EVENTS = frozenset({
    "sent", "shipped", "delivered", "ordered", "received", "arrived", "created", "updated", "modified",
    "signed", "admitted", "discharged", "due", "start", "end", "expiry", "expires", "day", "month",
    "eta", "etd", "time",
})  # fmt: skip
_BIRTHS = frozenset({"dob", "birth", "born", "birthday", "birthdate", "geburtsdatum", "naissance"})
_SEQUELS = frozenset({
    "follow", "followup", "followed", "fu", "futime", "days", "weeks", "months", "stay", "los", "survival",
    "discharge", "discharged", "death", "outcome", "final", "actual", "after", "post", "delay", "delivered",
})  # fmt: skip
_PERIODS = ("year", "quarter", "month", "week", "period", "day")
_OF_PERIODS = frozenset({"calendar", "fiscal", "iso", "order", "ship", "reporting", "name", "index", "id"})
_NUMBERED = frozenset({"no", "nr", "nbr", "num", "number", "#"})
_CODES = frozenset({
    "code", "zip", "zipcode", "postcode", "postal", "plz", "phone", "telephone", "fax", "sku", "ean", "upc",
    "gtin", "isbn", "iban", "ssn", "icd", "cpt", "ndc", "drg", "npi", "fips", "naics", "barcode", "version",
})  # fmt: skip
_SUBJECTS = (
    "patient", "subject", "usubjid", "subjid", "mrn", "participant", "person", "order", "invoice", "shipment",
    "consignment", "booking", "transaction", "basket", "claim", "case", "encounter", "admission", "visit",
    "session", "customer", "client", "member", "user", "account", "policy", "contract", "employee", "student",
    "household", "ticket", "record", "sample",
)  # fmt: skip
"""What rows are usually about, the likeliest unit of evidence first."""
_RUN_TOGETHER = re.compile(f"({'|'.join(_SUBJECTS)}|product|item|row)(id|no|nr)")


def usable_names(written: Iterable[str | None]) -> list[str]:
    """One line each, none empty, and no two that SQL would take for the same."""
    names: dict[str, str] = {}
    for position, cell in enumerate(written, 1):
        plain = unicodedata.normalize("NFC", cell or "").replace("\ufeff", "").replace("\0", "")
        name = first = " ".join(plain.split()) or f"column_{position}"
        copy = 1
        while name.lower() in names:
            copy += 1
            name = f"{first}_{copy}"
        names[name.lower()] = name
    return list(names.values())


def stored_name(name: str, others: Iterable[str]) -> str:
    """A column's name in `data.<dataset>`, where `item_id` is taken in any letter case."""
    if name.lower() != "item_id":
        return name
    return usable_names([*others, name])[-1]


def written_name(name: str, stored: Iterable[str]) -> str:
    """The name that `stored_name` changed: `Item_ID` for `Item_ID_2`."""
    first = name.rpartition("_")[0]
    others = {*stored, first} - {name}
    return first if stored_name(first, others) == name else name


def _words(name: str) -> list[str]:
    words = [word.lower() for word in _WORDS.findall(name)]
    joined = _RUN_TOGETHER.fullmatch(words[-1]) if words else None
    return [*words[:-1], *joined.groups()] if joined else words


def names_a_key(name: str) -> bool:
    """`Order_ID`, `patientId`, `Invoice No`; not `number of orders` or `paid`."""
    words = _words(name)
    if not words or _COUNTS.intersection(words):
        return False
    if words[-1] in _NUMBERED:
        return len(words) > 1 and words[-2] in (*_SUBJECTS, "row", "serial", "tracking", "part", "item", "po")
    return words[-1] in _KEYS or words[0] == "id"


def names_an_order(name: str) -> bool:
    return names_a_key(name) and subject_rank(name) == _SUBJECTS.index("order")


def names_a_sequel(name: str) -> bool:
    """`time`, `days_followed`, `discharge_ward`: what is often recorded only after an outcome."""
    return names_a_duration(name) or not _SEQUELS.isdisjoint(_words(name))


def names_a_code(name: str) -> bool:
    words = _words(name)
    if not words or _COUNTS.intersection(words):
        return False
    return words[-1] in _CODES or (len(words) == 2 and words[0] in _CODES and words[1] in _NUMBERED)


def names_a_category(name: str) -> bool:
    words = _words(name)
    return bool(words) and words[-1] in ("category", "class", "type") and not _COUNTS.intersection(words)


def names_a_date(name: str) -> bool:
    """`Order Date`, `shipped_on`, `created_at`."""
    words = _words(name)
    is_event = (
        len(words) > 1 and words[-1] in ("at", "on") and words[-2].endswith(("ed", "due", "paid", "sent"))
    )
    return is_event or not _DATES.isdisjoint(words)


def names_a_birth(name: str) -> bool:
    return not _BIRTHS.isdisjoint(_words(name))


def period_rank(name: str) -> int | None:
    """For `year`, `fiscal_month` or `Week No`, its place from the longest; None for `gestational week`."""
    words = [word for word in _words(name) if word not in _OF_PERIODS | _NUMBERED]
    return _PERIODS.index(words[0]) if len(words) == 1 and words[0] in _PERIODS else None


def may_name_a_date(name: str) -> bool:
    """`shipped` or `due`, which may as well be a quantity or a sum."""
    words = _words(name)
    return (
        bool(words)
        and words[-1] in _EVENTS
        and not {"amount", "qty", "quantity", *_COUNTS}.intersection(words)
    )


def names_a_duration(name: str) -> bool:
    return not {
        "duration",
        "dur",
        "wait",
        "transit",
        "time",
        "hours",
        "hrs",
        "elapsed",
        "dauer",
        "durée",
    }.isdisjoint(_words(name))


def subject_rank(name: str) -> int | None:
    """Where the thing that a key names stands among the usual subjects of rows."""
    words = _words(name)
    if words == ["id"]:
        return len(_SUBJECTS)
    own = [word for word in words if word not in _KEYS | _NUMBERED] or words
    return _SUBJECTS.index(own[-1]) if own and own[-1] in _SUBJECTS else None
