"""Training and applying, on generated sentences in which one word, or its negation, decides."""

import numpy as np
import polars as pl
import pytest

from kinfold.core.sentences import NEGATED, SENTENCE_SCHEMA
from kinfold.engines.provisions.features import LEAD_IN_WEIGHT, distinct_features, occurrences
from kinfold.engines.provisions.model import ProvisionModel
from kinfold.engines.provisions.passages import passages_of
from kinfold.engines.provisions.training import LabelledPassages, fit_provisions

TELLING, SENTENCES = 1000, 8


def documents(seed, count, answers=3):
    """Each document's answer, and its passages. Its fourth sentence gives the answer."""
    chance = np.random.default_rng(seed)
    truth = chance.integers(0, answers, count)
    words = chance.integers(0, 60, (count, SENTENCES, 7))
    words[truth > 0, 3, 2] = TELLING
    words[truth == 2, 3, 2] += NEGATED
    rows = [
        (index, 1, 0, 9, index % SENTENCES == 0, own, [])
        for index, own in enumerate(words.reshape(-1, 7).tolist())
    ]
    number = pl.int_range(count * SENTENCES)
    clauses = pl.select(item_id=number // SENTENCES, position=number % SENTENCES, wording_id=number)
    clauses = clauses.with_columns(parent=pl.when(pl.col("position") == 1).then(0))
    return truth, passages_of(clauses, pl.DataFrame(rows, SENTENCE_SCHEMA, orient="row"))


@pytest.mark.parametrize("answers", [2, 3])
def test_the_weights_find_the_passage_its_answer_and_its_word_in_new_documents(answers):
    truth, passages = documents(0, 300, answers)
    evidence = np.zeros((len(truth), SENTENCES), np.int8)
    evidence[:, 3] = truth
    evidence[: len(truth) // 20] = truth[: len(truth) // 20, None] = 0  # Annotators miss some.
    everywhere = np.ones((evidence.size, 1), bool)
    labelled = LabelledPassages(
        passages,
        ["kind"],
        np.arange(len(truth)),
        truth[:, None],
        evidence.reshape(-1, 1),
        everywhere,
        everywhere,
    )
    model = ProvisionModel(fit_provisions(labelled, lambda given, true: np.mean(given == true)))
    truth, passages = documents(1, 40, answers)
    found = model.candidates(passages).filter("stands").sort("row")
    assert found["row"].to_list() == (np.flatnonzero(truth) * SENTENCES + 3).tolist()
    assert found["answer"].to_list() == [["yes", "no"][answer - 1] for answer in truth[truth > 0]]
    assert found["deciding"].list.contains(3).all()


def test_presence_agrees_with_plain_counting():
    _, passages = documents(2, 5)
    found = occurrences(passages)
    index, _ = distinct_features(found)
    expected = np.zeros((passages.contexts.height, len(index.features)), np.float32)
    for each in found:
        places = each.context, np.searchsorted(index.features, each.feature)
        np.maximum.at(expected, places, LEAD_IN_WEIGHT if each.in_lead_in else 1)
    assert (expected == np.float32(LEAD_IN_WEIGHT)).any()
    assert (index.presence(found, passages.contexts.height).toarray() == expected).all()
