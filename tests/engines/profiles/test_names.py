import numpy as np
import pytest

from kinfold.engines.profiles.names import common_titles, proposals, still_fits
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


def test_siblings_with_the_same_traits_are_told_apart_by_figures():
    big, huge = (
        [Trait(f"high {name}", name, "median", value, 100, 0.8) for name, value in figures.items()]
        for figures in ({"Area": 812.4, "Weight": 131}, {"Weight": 190, "Area": 1534})
    )
    assert next(proposals(big, None, [huge])) == "Area near 800, Weight near 130"
    assert next(proposals(huge, None, [big])) == "Weight near 190, Area near 1500"
    assert still_fits("high Area, high Weight", big, [])
    assert not still_fits("high Area, high Weight", big, [huge])
    assert not still_fits("low Area", big, [])


def test_a_name_claims_nothing_that_most_members_lack():
    rare, common = (
        Trait("smoker", "smoker", "share", 0.4, 0.1, 0.38),
        Trait("sex F", "sex", "share", 0.9, 0.6, 0.35),
    )
    assert next(proposals([rare, common], None)) == "sex F"
    assert next(proposals([rare], None)) == "often smoker"
