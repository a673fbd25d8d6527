"""Questions in plain English, answered from the results and from a folder of reference documents."""

from ...storage.ask.lessons import Pairing
from .answers import Answer, Passage
from .facilitator import Facilitator
from .specialist import Enquiry, Setting, Specialist, over_results

__all__ = ["Answer", "Enquiry", "Facilitator", "Pairing", "Passage", "Setting", "Specialist", "over_results"]
