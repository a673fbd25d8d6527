"""The word lists by which a difference in wording is judged. `ontology/meaning/` fills them."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    weight: float


class Issue(_Entry):
    """cue: a pattern for its headings and its wording. heading: one for its headings alone."""

    topics: frozenset[str] = frozenset()
    cue: str = ""
    heading: str = ""


class Burden(_Entry):
    says: str
    cue: str
    unless: str = ""
    grave: str = ""
    purpose: str = ""


class Absence(_Entry):
    traces: str
    provisions: frozenset[str] = frozenset()
    no_need: str = ""


Mark = Annotated[re.Pattern[str], BeforeValidator(lambda pattern: pattern.replace("\n", ""))]


class Marks(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    furniture: Mark
    filing_label: Mark
    signing: Mark
    signer: Mark
    closing: Mark
    page_break: Mark
    document: Mark
    report: Mark
    contract: Mark
    organisation: Mark
    statute: Mark
    job_title: Mark
    appointment: Mark
    company: Mark
    no_company: Mark
    written_date: Mark
    copyright: Mark
    contact: Mark
    address: Mark
    law_name: Mark
    amending: Mark
    garbled: Mark
    addressing: Mark
    event: Mark
    legend: Mark
    spelt_out: Mark
    plain_name: Mark
    parties: Mark
    written_sum: Mark
    delivery: Mark
    lost_date: Mark
    lost_party: Mark
    after_object: Mark
    before_signing: Mark
    acceptance: Mark
    offeror: Mark
    offeree: Mark
    before_company: Mark
    person: Mark
    no_person: Mark
    name_suffix: Mark
    party_term: Mark
    region: Mark
    serial: Mark
    year: Mark
    counted: Mark
    cited: Mark
    agreed: Mark
    subject: Mark
    field: Mark
    caption: Mark
    opening: Mark
    page_number: Mark
    witness: Mark
    annex: Mark
    lenders: Mark


class Meaning(BaseModel):
    """Each list is explained where it is filled. All words are in lower case."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    negations: frozenset[str]
    negative_prefixes: tuple[str, ...]
    exceptions: frozenset[str]
    modals: dict[str, frozenset[str]]
    opposites: list[tuple[frozenset[str], frozenset[str]]]
    weighty: frozenset[str]
    onerous: frozenset[str]
    fillers: frozenset[str]
    equivalents: dict[str, list[str]]
    contractions: dict[str, str]
    spellings: dict[str, str]
    spelling_rules: dict[str, str]
    endings: tuple[str, ...]
    offices: frozenset[str]
    roles: frozenset[str]
    units: dict[str, tuple[str, float]]
    unit_qualifiers: dict[str, str]
    references: frozenset[str]
    prepositions: frozenset[str]
    joiners: frozenset[str]
    company_endings: frozenset[str]
    address_words: frozenset[str]
    place_words: frozenset[str]
    not_placeholders: frozenset[str]
    marks: Marks
    slot_cues: dict[str, str]
    issues: dict[str, Issue]
    particular: Mark
    quantity: Mark
    financier: Mark
    untelling: frozenset[str]
    binding: str
    burdens: dict[str, Burden]
    absences: dict[str, Absence]

    def is_remark(self, bracketed: str) -> bool:
        opening = re.findall(r"\w+", bracketed[:80].lower())[:2]
        return not self.not_placeholders.isdisjoint([*opening[:1], " ".join(opening)])
