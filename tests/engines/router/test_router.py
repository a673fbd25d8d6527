import random

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

from kinfold.core.errors import InputError
from kinfold.engines import QuestionRouter

TOPICS = {
    "billing": "invoice refund charge receipt overdue",
    "delivery": "parcel courier tracking address delayed",
    "login": "password locked username reset verification",
}


def questions(count, seed=0):
    chance = random.Random(seed)
    labels = chance.choices(list(TOPICS), k=count)
    return [f"what about my {' '.join(chance.sample(TOPICS[label].split(), 2))}?" for label in labels], labels


def test_routes_by_other_forms_and_misspellings_of_a_word():
    router = QuestionRouter().fit(*questions(30))
    asked = ["Refunds, please", "my pasword", "Where are the parcels & the $5?"]
    assert router.predict(asked).tolist() == ["billing", "login", "delivery"]


@pytest.mark.parametrize("seed", range(3))
def test_one_at_a_time_in_any_order_equals_all_at_once(seed):
    texts, labels = questions(25, seed)
    whole, stepwise = QuestionRouter().fit(texts, labels), QuestionRouter()
    for place in np.random.default_rng(seed).permutation(25):
        stepwise.partial_fit([texts[place]], [labels[place]])
    unseen = [*questions(10, 99)[0], "nothing known", ""]
    assert np.allclose(stepwise.predict_proba(unseen), whole.predict_proba(unseen))
    assert np.allclose(whole.predict_proba(unseen).sum(axis=1), 1)


def test_predicting_changes_nothing_and_fitting_forgets():
    router = QuestionRouter().fit(*questions(20))
    before = router.predict_proba(["invoice"])
    router.predict(["a wholly new zebra"])
    assert np.array_equal(router.predict_proba(["invoice"]), before)
    assert router.fit(["a", "b"], [2, 1]).classes_.tolist() == [1, 2]


def test_takes_frames_missing_questions_and_a_single_class():
    texts, labels = [*questions(20)[0], None], [*questions(20)[1], "login"]
    for given in (pl.Series(texts), pl.DataFrame({"q": texts}), pd.Series(texts), np.array(texts)):
        assert QuestionRouter().fit(given, pl.Series(labels)).predict(["courier"])[0] == "delivery"
    assert QuestionRouter().fit(["?"], ["only"]).predict(["anything"])[0] == "only"
    assert QuestionRouter().partial_fit(["a b"], ["x"], classes=["w", "x"]).predict(["a"])[0] == "x"


def test_works_with_scikit_learn():
    assert cross_val_score(clone(QuestionRouter(random_state=1)), *questions(60), cv=3).min() == 1
    with pytest.raises(NotFittedError):
        QuestionRouter().predict(["a"])


@pytest.mark.parametrize("texts, labels", [("one", ["a"]), ([], []), (["a"], ["x", "y"]), (["a"], [None])])
def test_refuses_bad_input(texts, labels):
    with pytest.raises(InputError):
        QuestionRouter().fit(texts, labels)
