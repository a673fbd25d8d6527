"""Questions in plain English, answered from the results and from a folder of reference documents."""

from .actions import Facilitator
from .answers import Answer, Passage, Reading
from .queries.lessons import Pairing
from .specialist import Enquiry, Setting, Specialist, over_results

__all__ = [
    "Answer",
    "Enquiry",
    "Facilitator",
    "Pairing",
    "Passage",
    "Reading",
    "Setting",
    "Specialist",
    "over_results",
]
