import random
import re
import textwrap

import pytest

from kinfold.sources.clauses import split_clauses
from kinfold.sources.layout import headings, markers, memory
from kinfold.sources.layout.memory import forget_paragraphs
from kinfold.sources.layout.outline import Outline
from tests.sources.makers import CONTRACT, outline


def numbers(text):
    return [(c.number, c.depth) for c in split_clauses(text) if c.number]


def test_a_contract_has_its_parts_numbers_headings_and_nesting():
    clauses = split_clauses(CONTRACT)
    assert [(c.role, c.number, c.heading, c.parent) for c in clauses] == [
        ("title", "", "", None),
        ("preamble", "", "", None),
        ("body", "1", "Services", None),
        ("body", "1.1", "Collection", 2),
        ("body", "1.2", "Duties", 2),
        ("body", "(a)", "", 4),
        ("body", "(b)", "", 4),
        ("body", "2", "Notices", None),
        ("signature", "", "", None),
    ]
    assert clauses[6].text == "report any damage as Section 2 requires."
    assert CONTRACT[clauses[4].start_char : clauses[4].end_char] == "1.2 Duties. The Carrier shall:"


def wrapped(text, width, between="\n\n", indent=""):
    return between.join(textwrap.fill(part, width, subsequent_indent=indent) for part in text.split("\n\n"))


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n\n", "   "),
        lambda text: textwrap.indent(text, "    "),
        lambda text: wrapped(text, 72, "\n"),
        lambda text: wrapped(text, 60, indent="     "),
        lambda text: text.replace("each working", "each\n\nPage 1 of 2\n\n\fworking"),
    ],
)
def test_layout_does_not_change_the_clauses(rewrite):
    assert outline(split_clauses(rewrite(CONTRACT))) == outline(split_clauses(CONTRACT))


@pytest.mark.parametrize("width", range(40, 110, 3))
def test_a_reference_that_wraps_to_the_start_of_a_line_starts_no_clause(width):
    assert outline(split_clauses(wrapped(CONTRACT, width))) == outline(split_clauses(CONTRACT))


def test_numbers_in_mid_line_must_follow_in_sequence():
    text = "1. Price. It is 2.5 times cost. 7. Days are whole. "
    text += "2. Term. It ends as in Section 3. It may renew. 3. Law. Ours."
    assert [(c.number, c.heading) for c in split_clauses(text)] == [
        ("1", "Price"),
        ("2", "Term"),
        ("3", "Law"),
    ]


def test_articles_sections_and_roman_items():
    items = "".join(f"({letter}) an item;\n\n" for letter in "abcdefghij")
    text = f"ARTICLE IV\n\nPAYMENT\n\nSection 4.01 Fees. Pay for:\n\n{items}"
    text += "(i) a part;\n\n(ii) another.\n\nARTICLE V - LAW\n\nOurs applies."
    found = numbers(text)
    assert found[:2] == [("ARTICLE IV", 0), ("Section 4.01", 1)]
    assert found[-5:] == [("(i)", 2), ("(j)", 2), ("(i)", 3), ("(ii)", 3), ("ARTICLE V", 0)]
    assert [c.heading for c in split_clauses(text) if c.heading] == ["PAYMENT", "Fees", "LAW"]


@pytest.mark.parametrize(
    ("written", "heading"),
    [
        ("Governing Law. The courts decide.", "Governing Law"),
        ("Governing law: The courts decide.", "Governing law"),
        ("GOVERNING LAW The courts decide.", "GOVERNING LAW"),
        ("Governing Law\nThe courts decide.", "Governing Law"),
        ("Governing Law - The courts decide.", "Governing Law"),
        ("Governing Law.\n   ------------- The courts decide.", "Governing Law"),
        ("U.S. Export Rules. The courts decide.", "U.S. Export Rules"),
        ("The courts decide.", ""),
    ],
)
def test_headings(written, heading):
    clause = split_clauses(f"1. {written}\n\n2. Other Things. None.")[0]
    assert (clause.heading, clause.text) == (heading, "The courts decide.")


def test_a_numbered_line_over_a_paragraph_is_its_heading():
    text = "1. Who may use it\n\nAny adult may use it, in every country where we offer it.\n\n"
    text += "(a)alone; or\n\n(b)with others."
    assert [(c.number, c.heading) for c in split_clauses(text)] == [
        ("1", "Who may use it"),
        ("(a)", ""),
        ("(b)", ""),
    ]


def test_text_without_numbers_is_split_by_headings_and_paragraphs():
    text = (
        "House Rules\n\nQuiet Hours\n\nGuests keep quiet after ten in the evening on every day.\n\n"
        "Music is allowed until then.\n\nPets and other animals\n\n"
        "Dogs stay on a lead in the garden at all times."
    )
    assert [(c.role, c.heading, c.parent) for c in split_clauses(text)] == [
        ("title", "", None),
        ("body", "Quiet Hours", None),
        ("body", "", 1),
        ("body", "Pets and other animals", None),
    ]


def test_an_ordinary_sentence_does_not_lengthen_the_preamble():
    text = "COVER NOTE\n\nThis note is made today.\n\nFire is covered.\n\nIf a claim is made, we pay it."
    assert [c.role for c in split_clauses(text)] == ["title", "preamble", "body", "body"]


ENTRIES = ["1. Services", "1.1 Collection", "1.2 Duties", "2. Notices"]


@pytest.mark.parametrize(
    "contents",
    [
        "Table of Contents\n\n" + "\n".join(f"{entry} {n}" for n, entry in enumerate(ENTRIES, 2)),
        "CONTENTS\n\n" + "\n\n".join(ENTRIES),
        "\n".join(f"{entry} ........ 3" for entry in ENTRIES),
        "\n\n".join(ENTRIES),
    ],
)
def test_a_table_of_contents_is_not_clauses(contents):
    text = CONTRACT.replace("\n\n", f"\n\n{contents}\n\n", 1)
    assert outline(split_clauses(text)) == outline(split_clauses(CONTRACT))


def test_a_table_of_contents_that_runs_into_the_preamble_leaves_it():
    contents = "TABLE OF CONTENTS " + " ".join(f"{entry}........ 3" for entry in ENTRIES)
    text = CONTRACT.replace("\n\n", f"\n\n{contents} ", 1)
    assert outline(split_clauses(text)) == outline(split_clauses(CONTRACT))


def test_running_lines_go_but_a_repeated_clause_stays():
    pages = [
        f"Haulage terms, draft {n}\n\n{n}. Reserved.\n\nLeft open.\n\nRate {n} applies to all loads.\n\n"
        f"Page {n}"
        for n in range(1, 6)
    ]
    texts = " ".join(c.text for c in split_clauses("\n\n".join(pages)))
    assert "draft" not in texts
    assert texts.count("Left open.") == 5
    assert texts.count("applies to all loads") == 5


@pytest.mark.parametrize("label", ["Page {} of 3", "-{}-", "- {} -"])
def test_page_labels_go_from_the_midst_of_flattened_text(label):
    words = "The goods stay dry while they are in the shed, as shown on Page 2 of 3 of the plan. " * 5
    text = "1. Care. " + "".join(f"{words}{label.format(page)} " for page in (1, 2, 3))
    assert [c.text for c in split_clauses(text)] == [(words * 3).strip()]


def test_justified_text_has_no_heading():
    (clause,) = split_clauses("(a) The  Indemnifying  Party  and the  Bank  will not settle  any claim.")
    assert (clause.heading, clause.text) == (
        "",
        "The Indemnifying Party and the Bank will not settle any claim.",
    )


def test_a_number_without_a_dot_opens_a_sentence_but_not_an_address():
    text = "1 The carrier collects the goods on each day.\n\n2 Notices go by post to the office below:\n\n"
    assert numbers(text + "3 Castle Street is where the firm keeps its books.") == [("1", 0), ("2", 0)]


def test_a_number_that_a_scan_has_spaced_out_is_one_number():
    text = "1. Term\n\n1. 1 The term is a year.\n\n1. 2 If it ends, fees are due.\n\n2. 30 Days are given."
    assert numbers(text) == [("1", 0), ("1.1", 1), ("1.2", 1), ("2", 0)]


def test_a_section_is_under_its_own_number_and_not_under_a_list_item():
    numbered = ["3.", "3.1", "1.", "2.", "3.", "3.1.1"]
    assert numbers("\n\n".join(f"{number} It is so agreed." for number in numbered))[-1] == ("3.1.1", 2)


@pytest.mark.parametrize("seed", range(10))
def test_the_short_cuts_change_nothing(seed, monkeypatch):
    pick = random.Random(seed).choice
    starts = [
        "{}.",
        "{}.",
        "{}.",
        "{}",
        "{}.0",
        "{}.1",
        "(a)",
        "(i)",
        "Section {}",
        "## {}.",
        "Schedule {}",
        "",
    ]
    words = [
        "Fees. It costs {}.",
        "Term {}",
        "It runs on. {}. Law. Ours.",
        "Pay {0} days after it is due. " * 5,
    ]
    text = "\n\n".join(f"{pick(starts).format(n)} {pick(words).format(n + 1)}" for n in range(1, 150))
    fast = split_clauses(text)
    forget_paragraphs()
    monkeypatch.setattr(Outline, "_step_on", lambda *_: False)
    monkeypatch.setattr(memory, "_LONGEST_REMEMBERED", 0)
    for module in (markers, headings):
        monkeypatch.setattr(module, "shape_of", str)
    assert split_clauses(text) == fast


def test_recitals_are_preamble_and_a_schedule_numbers_anew():
    text = (
        "LEASE\n\nRECITALS\n\nA. One owns a shed.\n\nB. One needs a shed.\n\n"
        "NOW, THEREFORE, they agree as follows:\n\n"
        "1. Rent. It is due monthly.\n\nIN WITNESS WHEREOF they sign.\n\nSchedule 1 - Fittings\n\n"
        "1. A door is fitted."
    )
    assert [(c.role, c.number, c.depth) for c in split_clauses(text) if c.number] == [
        ("preamble", "A", 1),
        ("preamble", "B", 1),
        ("body", "1", 0),
        ("body", "Schedule 1", 0),
        ("body", "1", 1),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_lost_and_offsets_hold(seed):
    choose = random.Random(seed).choice
    openings = [
        "1. ",
        "2. ",
        "2.1 ",
        "(a) ",
        "(b) ",
        "(i) ",
        "ARTICLE II ",
        "Section 3. ",
        "# ",
        "By: ",
        "Exhibit A ",
        "",
        "",
    ]
    counter = iter(range(10**6))

    def word():
        return "w" + "".join(chr(97 + int(digit)) for digit in str(next(counter)))

    def piece():
        words = " ".join(
            choose([word, lambda: word().title(), lambda: word().upper()])()
            for _ in range(choose([1, 3, 12, 40]))
        )
        return (
            choose(openings)
            + words
            + choose([".", ":", "", ";"])
            + choose(["\n\n", "\n\n", "\n", " ", "   "])
        )

    text = "".join(piece() for _ in range(60))
    clauses = split_clauses(text)
    own = re.compile(r"(?i)\bw[a-j]+")
    assert own.findall(" ".join(f"{c.heading} {c.text}" for c in clauses)) == own.findall(text)
    for position, clause in enumerate(clauses):
        assert own.findall(text[clause.start_char : clause.end_char]) == own.findall(
            f"{clause.heading} {clause.text}"
        )
        assert clause.parent is None or (
            clause.parent < position and clauses[clause.parent].depth == clause.depth - 1
        )


def test_millions_of_characters_on_one_line_are_read_in_pieces():
    text = "The goods stay dry while they are in the shed. " * 50_000
    clauses = split_clauses(text)
    assert max(len(c.text) for c in clauses) <= 20_000
    assert " ".join(c.text for c in clauses) == text.strip()
    assert all(text[c.start_char : c.end_char] == c.text for c in clauses)


@pytest.mark.parametrize("text", ["", " \n\n ", "---"])
def test_nothing_gives_no_clauses(text):
    assert split_clauses(text) == []


def test_numbers_without_dots_go_on_whatever_follows_them():
    openings = [
        "Fees. They are due.",
        '"Goods" means the goods.',
        "(a) Rent is due.",
        "$ 500 is the deposit.",
    ]
    text = "\n\n".join(
        f"{number} {openings[(number - 1) % 4]}{' So it stays.' * 7}" for number in range(1, 121)
    )
    numbers = [clause.number for clause in split_clauses(f"{text}\n\n121 days is the longest delay.")]
    assert [number for number in numbers if number.isdigit()] == [str(number) for number in range(1, 121)]


def test_long_lines_that_break_inside_sentences_are_joined():
    long = "The Supplier keeps the goods dry and cool and safe from theft " * 3
    lines = [f"1. Storage. {long}at its", f"own cost. {long}and tells the", f"Customer. {long}for a", "fee."]
    lines += ["2. Change. Section 1(b) of the Lease is amended:", f"(a) {long}; and", "(b) the rent is due."]
    clauses = split_clauses("\n".join(lines))
    assert [c.number for c in clauses] == ["1", "2", "(a)", "(b)"]
    assert "tells the Customer." in clauses[0].text
    assert clauses[1].text == "Section 1(b) of the Lease is amended:"


def test_a_reference_that_a_line_break_cuts_is_no_heading():
    found = headings.split_heading("Section\n4(a) of the Agreement is amended.")
    assert found == ("", "Section 4(a) of the Agreement is amended.")
