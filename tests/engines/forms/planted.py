"""Documents with known forms, in made-up words."""

import numpy as np
import polars as pl

from kinfold.engines.forms.sketches import sketch_documents


class Drafter:
    """Writes forms, and documents that follow them, as lists of clauses."""

    def __init__(self, seed=0, words=40):
        self.random = np.random.default_rng(seed)
        letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
        self.vocabulary = np.array(
            ["".join(self.random.choice(letters, 6)) for _ in range(3000)], dtype=object
        )
        self.words = words

    def clauses(self, count):
        return [
            " ".join(row) for row in self.vocabulary[self.random.integers(3000, size=(count, self.words))]
        ]

    def follow(self, form, particular=0.1):
        """The form with a name put into some clauses, one clause lost and one added."""
        document = list(form)
        for position in self.random.choice(len(form), round(particular * len(form)), replace=False):
            words = document[position].split()
            words[self.random.integers(len(words))] = self.vocabulary[self.random.integers(3000)]
            document[position] = " ".join(words)
        document[self.random.integers(len(form))] = self.clauses(1)[0]
        return document

    def industry(self, forms, each, clauses=30, shared=0.4):
        """Shuffled documents and their forms. Each form draws `shared` of its clauses from a library."""
        drawn = round(shared * clauses)
        library = np.array(self.clauses(drawn + drawn // 5), dtype=object)
        wordings = [
            [*self.random.choice(library, drawn, replace=False), *self.clauses(clauses - drawn)]
            for _ in range(forms)
        ]
        truth = self.random.permutation(np.repeat(np.arange(forms), each))
        return [self.follow(wordings[form]) for form in truth], truth


def sketches_of(documents):
    places = {}
    wording = np.array([places.setdefault(text, len(places)) for clauses in documents for text in clauses])
    document = np.repeat(np.arange(len(documents)), [len(clauses) for clauses in documents])
    return sketch_documents(pl.Series(list(places)), document, wording, len(documents))
