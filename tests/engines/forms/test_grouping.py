import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from kinfold.engines.forms.grouping import group_sketches, update_groups
from kinfold.engines.forms.sketches import overlap, sketch_document
from tests.engines.forms.planted import Drafter, sketches_of

NOBODY = np.zeros(0, int)


def shingles(clauses):
    words = " ".join(clauses).split()
    return {tuple(words[at : at + 5]) for at in range(len(words) - 4)}


@pytest.mark.parametrize(("seed", "clauses", "words"), [(0, 4, 12), (1, 30, 40), (2, 400, 60), (3, 300, 3)])
def test_overlap_is_near_the_exact_jaccard_index(seed, clauses, words):
    drafter = Drafter(seed, words)
    left = drafter.clauses(clauses)
    for kept in (0, clauses // 2, clauses - 1, clauses):
        right = left[:kept] + drafter.clauses(clauses - kept)
        exact = len(shingles(left) & shingles(right)) / len(shingles(left) | shingles(right))
        assert overlap(sketch_document(left), sketch_document(right)) == pytest.approx(exact, abs=0.07)


def test_a_sketch_is_the_same_alone_and_in_a_batch_of_many_chunks():
    documents, _ = Drafter().industry(forms=60, each=3)
    documents += [[], ["12.5"], ["", "Übergabe — des Gutes"]]
    assert np.array_equal(sketches_of(documents), [sketch_document(clauses) for clauses in documents])


@pytest.mark.parametrize("cuts", [3, 20, 80])
def test_a_sketch_does_not_depend_on_where_clauses_end(cuts):
    drafter = Drafter(cuts, words=200)
    text = drafter.clauses(1)
    pieces = np.split(np.array(text[0].split()), np.sort(drafter.random.integers(200, size=cuts)))
    assert np.array_equal(sketch_document([" ".join(piece) for piece in pieces]), sketch_document(text))


def test_case_figures_punctuation_and_ligatures_do_not_count():
    plain = sketch_document(["the office pays within days of the éclair's delivery", "no more"])
    fancy = sketch_document(["The Oﬃce pays, within 30 days of “the” ÉCLAIR’s delivery!", "No  more."])
    assert plain.any()
    assert np.array_equal(plain, fancy)


def test_scripts_without_spaces_are_compared_by_character():
    text = "".join(map(chr, np.random.default_rng(0).integers(0x4E00, 0x5E00, 400)))
    assert overlap(sketch_document([text]), sketch_document([text[:200] + "甲" + text[200:]])) > 0.9


@pytest.mark.parametrize(
    ("forms", "each", "shared"), [(100, 3, 0.5), (100, 8, 0.6), (2, 40, 0.5), (4, 5, 0.5)]
)
def test_forms_of_one_industry_stay_apart(forms, each, shared):
    documents, truth = Drafter().industry(forms, each, shared=shared)
    assert adjusted_rand_score(truth, group_sketches(sketches_of(documents))) == 1


@pytest.mark.parametrize("shared", [0.2, 0.3, 0.4])
def test_contracts_that_share_only_boilerplate_are_one_offs(shared):
    documents, _ = Drafter().industry(forms=80, each=1, shared=shared)
    assert len(set(group_sketches(sketches_of(documents)))) == 80


def test_a_one_off_with_much_of_the_boilerplate_of_many_forms_joins_none():
    documents, truth = Drafter().industry(forms=12, each=[6] * 10 + [1, 1], shared=0.55)
    assert adjusted_rand_score(truth, group_sketches(sketches_of(documents))) == 1


def test_a_heavy_revision_stays_in_its_form():
    drafter = Drafter()
    old = drafter.clauses(30)
    new = old[:17] + drafter.clauses(13)
    documents = [drafter.follow(form) for form in [old] * 5 + [new] * 2]
    assert len(set(group_sketches(sketches_of(documents)))) == 1


def test_a_form_whose_every_document_is_much_reworded_is_one():
    drafter = Drafter(words=20)
    form = drafter.clauses(30)
    documents = [drafter.follow(form, particular=0.8) for _ in range(300)]
    sketches = sketches_of(documents)
    assert overlap(sketches[0], sketches[1:]).mean() < 0.55
    assert len(set(group_sketches(sketches))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_arrivals_in_batches_end_as_one_batch_does(seed):
    documents, truth = Drafter(seed).industry(forms=12, each=12, shared=0.5)
    sketches, labels = sketches_of(documents), NOBODY
    for count in range(8, len(documents) + 1, 8):
        labels = update_groups(sketches[:count], np.r_[labels, [-1] * 8], NOBODY)
    assert adjusted_rand_score(truth, labels) == 1


def test_a_form_splits_when_the_documents_that_linked_it_leave():
    clauses = Drafter().clauses(60)
    sketches = sketches_of([clauses[start : start + 30] for start in range(0, 31, 2)])
    assert len(set(group_sketches(sketches))) == 1
    labels = update_groups(sketches[[0, 1, 14, 15]], np.zeros(4, int), np.zeros(12, int))
    assert labels.tolist() == [0, 0, 2, 2]
