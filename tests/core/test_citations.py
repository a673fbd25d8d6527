import pytest

from kinfold.core.citations import CitedClause, citation


def cite(*numbers, heading="", role="body", page=None):
    return citation([CitedClause(number, heading, role, 11, page) for number in numbers])


@pytest.mark.parametrize(
    ("numbers", "cited"),
    [
        (["12", "12.3", "(a)"], "Section 12.3(a)"),
        (["ARTICLE II", "2.4", "2.4.1", "b)", "(iv)"], "Section 2.4.1(b)(iv)"),
        (["ARTICLE II", "3"], "Article II, Section 3"),
        (["ARTICLE 5", "(c)"], "Article 5(c)"),
        (["7", "2"], "Section 7(2)"),
        (["7", "B", ""], "Section 7(B)"),
        (["SECTION 4", "SECTION 4.2"], "Section 4.2"),
        (["CLAUSE 9", "9.1"], "Clause 9.1"),
        (["EXHIBIT A", "1", "1.2", "(a)"], "Exhibit A, Section 1.2(a)"),
        (["Schedule 2", "(b)", "(i)"], "Schedule 2, item (b)(i)"),
        (["IV"], "Section IV"),
        (["§ 3", "(1)"], "§ 3(1)"),
        ([""], "12th paragraph"),
        (["", "(a)", "(ii)"], "12th paragraph, item (a)(ii)"),
        (["(a)"], "12th paragraph, item (a)"),
    ],
)
def test_a_citation_has_the_numbers_that_lead_to_its_clause(numbers, cited):
    assert cite(*numbers) == cited


def test_a_citation_has_its_page():
    assert cite("12.3", "(a)", page=14) == "Section 12.3(a), page 14"


def test_a_clause_with_no_number_is_cited_by_its_heading_or_its_part():
    assert cite("", "(a)", heading="Privacy") == "“Privacy”, item (a)"
    assert cite("", role="preamble", page=1) == "Preamble, page 1"
