import numpy as np
import pytest

from kinfold.engines.profiles.names import common_titles, proposals
from kinfold.engines.profiles.traits import Trait

OTHERS = ["Terms of Sale", "Privacy Policy", "Supply Terms"] * 20
LAW = Trait("governing law: Malta", "key_term", "share", 1.0, 0.1, 0.9)


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (["ACME LEASE AGREEMENT", "Lease Agreement", "Office Lease Agreement"], "Lease Agreement"),
        (["Invoice", "INVOICE", "Invoice 12"], "Invoice"),
        (["FarmCo Platform Terms", "FarmCo Reseller Terms", "FARMCO Data Terms", "FarmCo"], "FarmCo Terms"),
        (["FarmCo Terms", "FarmCo Notice", "FarmCo Policy", None], "FarmCo Documents"),
        (["Terms of Hire", "Terms and Imprint", "General Terms", "Terms"], "Terms (governing law: Malta)"),
        ([None, None, None], "governing law: Malta"),
    ],
)
def test_a_name_says_what_the_documents_are(titles, name):
    members = np.arange(len(titles) + len(OTHERS)) < len(titles)
    (title,) = common_titles([*titles, *OTHERS], members[None], np.ones(len(members)))
    assert next(proposals([LAW], title)) == name
