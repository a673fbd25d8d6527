"""Reading the value of a key term as it is entered, so that a wrong one is refused there and then."""

from rapidfuzz import fuzz, utils

from ...core.dates import DateOrder
from ...core.edits import SetKeyTerm, party_mark
from ...core.errors import InputError, unknown
from ...ontology.key_terms import CALENDAR_TERMS
from ...ontology.model import Ontology
from ...ontology.values import read_value

_SAME_PARTY = 85
"""How alike, out of 100, a name must be to a party's for it to be that party's correction."""
_EXAMPLES = {"date": "2027-03-31 or 31 March 2027", "duration": "90 days or 2 years"}


def checked_value(ontology: Ontology, term: str, text: str, date_order: DateOrder | None) -> str:
    """A sum or a period may be put in words, such as `the fees of one year`. A date may not."""
    entry = ontology.key_terms.get(term)
    kind = "date" if term in CALENDAR_TERMS else entry and entry.type
    if not text:
        return text
    if kind == "date":
        return _date(text, date_order)
    if kind == "duration" and text.replace(".", "").isdecimal():
        raise InputError(f"{text} what? Give the period with its unit, as in {_EXAMPLES[kind]}.")
    if kind == "place":
        spellings = {
            own.casefold(): name for name, others in ontology.places.items() for own in (*others, name)
        }
        return spellings.get(text.casefold(), text.title() if text.islower() else text)
    if entry and entry.value == "yes":
        answers = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
        if text.lower() not in answers:
            raise InputError(f"The {term.replace('_', ' ')} term is yes or no, not {text!r}.")
        return answers[text.lower()]
    return text


def _date(text: str, order: DateOrder | None) -> str:
    found = read_value(text)
    if not found or found.type != "date" or len(found.value or "") != len("2027-03-31"):
        raise InputError(f"{text!r} is not a date. Write it as {_EXAMPLES['date']}.")
    if found.month_first and not order:
        raise InputError(
            f"{text} could be {found.value} or {found.month_first}. Write the one that you mean."
        )
    return (found.month_first if order == "month-first" else None) or found.value or ""


def with_its_party(edit: SetKeyTerm, parties: list[str], replaces: str | None) -> SetKeyTerm:
    """An empty `replaces` adds the name. With None, it corrects any one party that is spelt much like it."""
    if replaces:
        named = [name for name in parties if name.casefold() == replaces.casefold()]
        if not named:
            raise unknown("party", replaces, parties)
    elif replaces == "":
        return edit
    else:
        alike = (
            name
            for name in parties
            if fuzz.ratio(name, edit.value, processor=utils.default_process) >= _SAME_PARTY
        )
        named = list(alike)
    return edit.model_copy(update={"replaces": party_mark(named[0])}) if len(named) == 1 or replaces else edit
