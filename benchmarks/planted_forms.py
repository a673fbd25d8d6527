"""Copies of forms made of real wording. Each differs harmlessly, and a fifth have one change that matters."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import polars as pl

from kinfold.sources.clauses import split_clauses

Section = tuple[str, str]

_SLOT = re.compile(r"<(\w+)>")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3}\.) (?=[A-Z][a-z])")
_SURNAMES = [
    "Abara", "Bellweather", "Castellan", "Dunmore", "Eskola", "Fairbanks", "Grigori", "Hallam", "Ibsen",
    "Juniper", "Kestrel", "Lindqvist", "O'Rourke",
]  # fmt: skip
_TRADES = [
    "",
    "Systems",
    "& Sons",
    "Data Services",
    "of America",
    "Freight",
    "North West Trading",
    "3D Labs",
    "Capital",
]
_ENDINGS = [", Inc.", " Inc.", " LLC", " Ltd", " Limited", " GmbH", " Corporation", " plc", " S.A.", ""]
_STREETS = ["Mill Lane", "West 4th Street", "Harbour Road", "Rue Lepic", "Kings Parade", "Ocean Blvd"]
_TOWNS = ["Leeds", "San Jose, CA 95112", "New York, NY 10012", "Dublin 2", "Cambridge CB2 1ST"]
_DATE_STYLES = [
    "{d.day} {d:%B %Y}",
    "{d:%B} {d.day}, {d.year}",
    "{d:%Y-%m-%d}",
    "{d:%m/%d/%Y}",
    "{d:%b}. {d.day}, {d.year}",
]
_RESPELLINGS = {
    "authoriz": "authoris", "organiz": "organis", "recogniz": "recognis", "utiliz": "utilis",
    "license": "licence", "defense": "defence", "labor ": "labour ", "favor": "favour", "honor": "honour",
    "endeavor": "endeavour", "judgment": "judgement", "fulfill ": "fulfil ", "canceled": "cancelled",
    "center": "centre", "willful": "wilful", "non-": "non", "third party": "third-party", "e-mail": "email",
    "cannot": "can not", "advisor": "adviser", "sublicense": "sub-license", "program ": "programme ",
    "attorneys'": "attorney's", "percent": "per cent",
}  # fmt: skip
_NUMBERINGS = ["{}.", "{}", "Section {}.", "{})", "Article {}."]

_SWAPS = {
    "reasonable": "best", "promptly": "eventually", "all": "some", "written": "verbal",
    "exclusive": "shared", "prior": "later", "material": "minor", "immediately": "gradually",
    "confidential": "public", "terminate": "renew", "binding": "advisory", "entire": "partial",
    "consent": "knowledge", "responsible": "eligible", "valid": "void", "direct": "indirect",
    "enforceable": "unenforceable", "obligations": "rights", "survive": "lapse upon",
}  # fmt: skip
_QUALIFIERS = [
    "where convenient",
    "endeavor to",
    "at its option",
    "generally",
    "if it sees fit",
    "subject to budget",
]
_PROVISOS = [
    "This does not apply during the first year.",
    "The costs of doing so fall on the other side.",
    "Affiliates enjoy the same rights free of charge.",
    "Either side may disregard this paragraph on giving notice.",
]


class Planted(NamedTuple):
    """text: the clause as the copy has it or, if it is missing, as the form has it."""

    kind: str
    how: str
    text: str


class PlantedCopy(NamedTuple):
    name: str
    text: str
    planted: Planted | None


def real_forms(
    data: Path, count: int, random: Random, clauses: int = 30
) -> tuple[list[list[Section]], list[Section]]:
    """Forms, and spare clauses that none of them has.
    Half mix many contracts' clauses; half are one contract's.
    """
    rows = pl.read_csv(data / "documents/heading_clauses/clauses.csv").unique("text", maintain_order=True)
    pool = [(heading, " ".join(text.split())) for heading, text in rows.select("heading", "text").rows()]
    random.shuffle(pool)
    forms = [[pool.pop() for _ in range(clauses)] for _ in range(count // 2)]
    contracts = sorted((data / "documents/cuad/docs").iterdir())
    random.shuffle(contracts)
    while len(forms) < count:
        found = split_clauses(contracts.pop().read_text(encoding="utf-8"))
        body = [
            (c.heading, c.text)
            for c in found
            if c.role == "body" and c.text[:1].isupper() and len(c.text) > 80
        ]
        if len(body := list(dict.fromkeys(body))) >= clauses:
            forms.append(body[: 2 * clauses])
    used = " ".join(text for form in forms for _, text in form)
    return forms, [section for section in pool if section[1][20:80] not in used]


def copies_of(
    form: list[Section], spare: list[Section], name: str, count: int, random: Random
) -> Iterator[PlantedCopy]:
    form = with_terms(_with_names(form))
    optional = random.choice(spare)
    for index in range(count):
        values = draw_values(random, random.sample(_SURNAMES, 2))
        sections = filled(form, values)
        planted = (
            plant(sections, [each for each in spare if each != optional], values, random)
            if index % 5 == 0
            else None
        )
        if random.random() < 0.45:
            sections.insert(len(sections) // 2, optional)
        yield PlantedCopy(
            f"{name}-{index:04}.txt", render(_disguised(sections, planted, random), values, random), planted
        )


def filled(form: list[Section], values: dict[str, str]) -> list[Section]:
    return [(heading, _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), text)) for heading, text in form]


def _with_names(form: list[Section]) -> list[Section]:
    """Real wording names its own parties; every fourth clause gets the copy's."""
    return [
        (heading, re.sub(r"\b(?:[Ee]ither|[Ee]ach|[Tt]he other) [Pp]arty\b", "<first>", text, count=1))
        if index % 4 == 0
        else (heading, text)
        for index, (heading, text) in enumerate(form)
    ]


def with_terms(form: list[Section]) -> list[Section]:
    fees = "<second> shall pay <first> a yearly fee of <fee> within <days> of each invoice. "
    fees += "Late sums bear interest at <rate> a year."
    term = "This Agreement begins on <start>, and <second> may end it by writing to <first> at <address>."
    return [*form[:2], ("Fees", fees), ("Duration", term), *form[2:]]


def draw_values(random: Random, surnames: list[str]) -> dict[str, str]:
    def company(surname: str) -> str:
        return f"{surname} {random.choice(_TRADES)}".strip() + random.choice(_ENDINGS)

    def day() -> str:
        return random.choice(_DATE_STYLES).format(d=date(2019, 1, 1) + timedelta(random.randrange(2500)))

    first, second = map(company, surnames)
    return {
        "first": first,
        "second": second,
        "signed": day(),
        "start": day(),
        "address": f"{random.randint(1, 900)} {random.choice(_STREETS)}, {random.choice(_TOWNS)}",
        "fee": random.choice(["${:,}", "USD {:,}", "${:,}.00", "US${}"]).format(
            random.randrange(20_000, 90_000, 250)
        ),
        "days": random.choice(["30 days", "thirty (30) days", "45 days", "sixty days", "sixty (60) days"]),
        "rate": random.choice(["{}%", "{} percent"]).format(random.choice([4, 5, 6, 6.5, 8])),
    }


def plant(sections: list[Section], spare: list[Section], values: dict[str, str], random: Random) -> Planted:
    how = random.choice(["missing", "missing", "added", "added", *(changes := _changes(values, random))])
    if how == "missing":
        text = sections.pop(random.randrange(len(sections)))[1]
        for value in values.values():
            text = text.replace(value, "")
        return Planted(how, how, text)
    if how == "added":
        sections.insert(random.randrange(1, len(sections)), section := random.choice(spare))
        return Planted(how, how, section[1])
    pattern, replacement = changes[how]
    places = [
        (index, found) for index, (_, text) in enumerate(sections) for found in re.finditer(pattern, text)
    ]
    if not places:
        return plant(sections, spare, values, random)
    index, found = random.choice(places)
    heading, text = sections[index]
    sections[index] = heading, text[: found.start()] + replacement(found) + text[found.end() :]
    return Planted("changed", how, sections[index][1])


def _changes(values: dict[str, str], random: Random) -> dict[str, tuple[str, Callable[[re.Match[str]], str]]]:
    duty = r"\b(?:shall|will|must)\b(?! not)"
    return {
        "lost not": (r"(?i) not\b(?! limited)", lambda _: ""),
        "added not": (r"\b(?:shall|will|may|is|are)\b(?! not)", lambda found: f"{found[0]} not"),
        "may for shall": (duty, lambda _: "may"),
        "shall for may": (r"\bmay\b(?! not)", lambda _: "shall"),
        "fixed figure": (
            r"(?:\b[a-z-]+ \()?\b(\d{1,3})\)?"
            r"(?= (?:business |calendar )?(?:days|months|years)\b(?! of each invoice))",
            lambda found: str(int(found[1]) * random.choice([3, 6, 10])),
        ),
        "outlying figure": (
            re.escape(values["fee"]),
            lambda _: f"${random.choice([900, 2_500, 600_000, 4_000_000]):,}",
        ),
        "other word": (rf"\b(?:{'|'.join(_SWAPS)})\b", lambda found: _SWAPS[found[0]]),
        "inserted words": (duty, lambda found: f"{found[0]} {random.choice(_QUALIFIERS)}"),
        "added sentence": (r"(?<=\.)$", lambda _: f" {random.choice(_PROVISOS)}"),
        "lost sentence": (r"(?<=[a-z]{3}\.) [A-Z][a-z][^.]{40,}\.", lambda _: ""),
        "swapped parties": (
            rf"{re.escape(values['second'])} shall pay {re.escape(values['first'])}",
            lambda _: f"{values['first']} shall pay {values['second']}",
        ),
    }


def _disguised(sections: list[Section], planted: Planted | None, random: Random) -> list[Section]:
    """Respells, mistypes, moves, splits and joins.
    A planted clause is not joined, nor an added sentence split off, so that kinds stay clear.
    """
    spellings = (
        {old: new for old, new in _RESPELLINGS.items() if random.random() < 0.5}
        if random.random() < 0.4
        else {}
    )
    if random.random() < 0.3:
        spellings |= random.choice([{", and ": " and ", "; ": ", "}, {"'": "’", ' "': " “", '" ': "” "}])
    whole = [bool(planted and planted.text == text) for _, text in sections]
    texts = [text for _, text in sections]
    for old, new in spellings.items():
        texts = [text.replace(old, new) for text in texts]
    if random.random() < 0.3:
        texts = [re.sub(r"(?<=Section )\d+", lambda found: str(int(found[0]) + 1), text) for text in texts]
    at = random.randrange(len(texts))
    if random.random() < 0.3 and (words := list(re.finditer(r"\b[a-z]{8,}\b", texts[at]))):
        cut = random.choice(words).start() + random.randint(2, 5)
        slip = random.choice([texts[at][cut + 1] + texts[at][cut], texts[at][cut]])
        texts[at] = texts[at][:cut] + slip + texts[at][cut + 2 :]
    sections = [(heading, text) for (heading, _), text in zip(sections, texts, strict=True)]
    if random.random() < 0.25 and not any(whole[(at := random.randrange(len(sections) - 1)) : at + 2]):
        sections[at : at + 2] = [(sections[at][0], f"{sections[at][1]} {sections[at + 1][1]}")]
    if random.random() < 0.4:
        sections.insert(random.randrange(len(sections)), sections.pop(random.randrange(len(sections))))
    if random.random() < 0.4 and (
        long := [
            i
            for i, (_, text) in enumerate(sections)
            if _SENTENCE_END.search(text) and not text.endswith(tuple(_PROVISOS))
        ]
    ):
        heading, text = sections[at := random.choice(long)]
        cut = random.choice(list(_SENTENCE_END.finditer(text))).start()
        sections[at : at + 1] = [(heading, text[:cut]), ("", text[cut + 1 :])]
    return sections


def render(
    sections: list[Section], values: dict[str, str], random: Random, widths: Sequence[int] = (0, 0, 72, 100)
) -> str:
    numbering, case = random.choice(_NUMBERINGS), random.choice([str, str, str.upper])
    opening = (
        'This Agreement is made on {signed} between {first} (the "Provider") and {second} (the "Customer").'
    )
    paragraphs = ["SERVICES AGREEMENT", opening.format(**values)]
    for number, (heading, text) in enumerate(sections, 1):
        paragraphs.append(
            " ".join(filter(None, [numbering.format(number), heading and f"{case(heading)}.", text]))
        )
    if width := random.choice(widths):
        paragraphs = [
            textwrap.fill(each, width, break_long_words=False, break_on_hyphens=False) for each in paragraphs
        ]
    return "\n\n".join(paragraphs) + "\n"
