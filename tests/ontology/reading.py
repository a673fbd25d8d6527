from kinfold.core.records import Clause
from kinfold.ontology.files import shipped
from kinfold.services.describe.actions.new_items import describe_clauses


def describe(*texts, ontology="contracts", preamble="", **options):
    """Describes a preamble, two clauses of filler, and then `texts`, each perhaps `Heading:: text`."""
    parts = [
        ("preamble", preamble),
        ("body", "Good day."),
        ("body", "Good day."),
        *(("body", text) for text in texts),
    ]
    clauses = [
        Clause(role, "", heading, body, None, 0, 0, 0, None)
        for role, text in parts
        for heading, _, body in [text.rpartition(":: ")]
    ]
    return describe_clauses(shipped(ontology) if isinstance(ontology, str) else ontology, clauses, **options)


def terms(*texts, **options):
    rows = describe(*texts, **options).key_terms.select("term", "value", "status").rows()
    return {term: (value, status) for term, value, status in rows}
