"""Embeds records as points: scaled numbers, then one-hot flags and categories, then term vectors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .column_weights import ColumnWeights, compress_extremes, weigh_columns
from .records import RecordArrays, RecordLayout, places_among
from .term_weights import TermWeights, fit_term_weights

GRID = 256
"""Coordinates are multiples of 1/GRID. Distances are then exact, so ties fall the same way in any batch."""
CATEGORY_SCALE = 0.8
DONORS = 256


@dataclass(frozen=True)
class FeatureSpace:
    """A flag has two axes, and a category one for each common value and one for all others.

    term_weights: the weight of each column of terms.
    donors: complete records, from the nearest of which a record borrows the numbers that it lacks.
    """

    columns: ColumnWeights
    vocabularies: tuple[TermWeights, ...]
    term_weights: np.ndarray
    donors: np.ndarray

    @property
    def number_axes(self) -> int:
        return len(self.columns.numbers)

    @cached_property
    def first_term_axis(self) -> int:
        return len(self.scale) - sum(vocabulary.width for vocabulary in self.vocabularies)

    @cached_property
    def emphasis(self) -> np.ndarray:
        """The weight of each axis in a cluster's value."""
        columns = self.columns
        by_category = np.repeat(columns.category_weights, (columns.values >= 0).sum(axis=1) + 1)
        by_term = np.repeat(self.term_weights, [vocabulary.width for vocabulary in self.vocabularies] or 0)
        flags = columns.weights[self.number_axes :]
        return np.sqrt(np.concatenate([columns.weights, flags, by_category, by_term]))

    @cached_property
    def scale(self) -> np.ndarray:
        """The length of each axis."""
        scale = self.emphasis.copy()
        terms = sum(vocabulary.width for vocabulary in self.vocabularies)
        scale[self.number_axes : len(scale) - terms] *= CATEGORY_SCALE
        return (np.maximum(np.rint(scale * GRID), 1) / GRID).astype(np.float32)

    @property
    def smoothness(self) -> float:
        """How far neighbour links can be trusted, up to 1: the numbers' share of the weight, squared."""
        weights = self.columns.weights
        total = weights.sum() + self.columns.category_weights.sum() + 3 * self.term_weights.sum()
        return float(weights[: self.number_axes].sum() / max(total, 1e-12)) ** 2

    def unused(self, layout: RecordLayout) -> list[str]:
        columns = self.columns
        used = {*(layout.numbers[index] for index in (*columns.numbers, *columns.flags))}
        used |= {layout.categories[index] for index in columns.categories}
        return [name for name in (*layout.numbers, *layout.categories) if name not in used]

    def embed(self, records: RecordArrays) -> np.ndarray:
        columns, points = self.columns, np.zeros((len(records), len(self.scale)), dtype=np.float32)
        numbers, flags = len(columns.numbers), len(columns.flags)
        measured = records.numbers.take(self._measured, axis=1)
        measured -= columns.low
        measured /= columns.span
        points[:, :numbers] = compress_extremes(measured[:, :numbers])
        if flags:
            points[:, numbers : numbers + flags] = raised = np.clip(measured[:, numbers:], 0, 1)
            points[:, numbers + flags : numbers + 2 * flags] = 1 - raised
        axis = numbers + 2 * flags
        for column, values in zip(columns.categories, columns.values, strict=True):
            values = values[values >= 0]
            points[np.arange(len(points)), axis + places_among(values, records.codes[:, column])] = 1
            axis += len(values) + 1
        for directions in self._directions(records):
            points[:, axis : axis + directions.shape[1]] = directions
            axis += directions.shape[1]
        points *= self._grid_scale
        np.rint(points, out=points)
        points /= GRID
        return self._filled(points) if np.isnan(measured).any() else points

    def known_share(self, records: RecordArrays) -> np.ndarray:
        """The share of the columns in use in which each record has a value."""
        known = [
            ~np.isnan(records.numbers.take(self._measured, axis=1)),
            records.codes.take(self.columns.categories, axis=1) != 0,
            *(np.diff(block.indptr)[:, None] > 0 for block in records.terms),
        ]
        if all(part.all() for part in known):
            return np.ones(len(records))
        return np.hstack(known).mean(axis=1)

    def to_arrays(self) -> dict[str, np.ndarray]:
        parts = {"columns": self.columns} | {
            f"terms{index}": part for index, part in enumerate(self.vocabularies)
        }
        arrays = {f"{part}.{name}": array for part in parts for name, array in vars(parts[part]).items()}
        return arrays | {"term_weights": self.term_weights, "donors": self.donors}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "FeatureSpace":
        weights = arrays["term_weights"]
        vocabularies = tuple(
            TermWeights(**with_prefix(arrays, f"terms{index}")) for index in range(len(weights))
        )
        return cls(ColumnWeights(**with_prefix(arrays, "columns")), vocabularies, weights, arrays["donors"])

    @cached_property
    def _measured(self) -> np.ndarray:
        return np.concatenate([self.columns.numbers, self.columns.flags])

    @cached_property
    def _grid_scale(self) -> np.ndarray:
        return self.scale * np.float32(GRID)

    def _directions(self, records: RecordArrays) -> Iterator[np.ndarray]:
        for index, (vocabulary, block) in enumerate(zip(self.vocabularies, records.terms, strict=True)):
            if records.layout.terms[index] in records.layout.headings:
                yield vocabulary.headings(block, self.vocabularies[index + 1], records.terms[index + 1])
            else:
                yield vocabulary.directions(block)

    def _filled(self, points: np.ndarray) -> np.ndarray:
        rows = np.flatnonzero(np.isnan(points).any(axis=1))
        missing = np.isnan(points[rows])
        known = np.where(missing, np.float32(0), points[rows])
        distances = (~missing).astype(np.float32) @ (self.donors**2).T - 2 * known @ self.donors.T
        points[rows] = np.where(missing, self.donors[distances.argmin(axis=1)], known)
        return points


def fit_space(
    sample: RecordArrays,
    weights: np.ndarray,
    ranges: Mapping[str, tuple[float, float]],
    emphasis: Mapping[str, float],
) -> FeatureSpace:
    """`ranges` bound the values that may set a column's scale, and `emphasis` multiplies a column's weight.

    All terms together weigh a third as much as the columns. A heading weighs as much as records have one.
    """
    layout, columns = sample.layout, weigh_columns(sample, weights, ranges, emphasis)
    of_terms = np.array([emphasis.get(name, 1.0) for name in layout.terms], dtype=float)
    of_terms *= max(1.0, (columns.weights.sum() + columns.category_weights.sum()) / 3) / max(
        of_terms.sum(), 1e-12
    )
    for index in map(layout.terms.index, layout.headings):
        of_terms[index] *= np.average(np.diff(sample.terms[index].indptr) > 0, weights=weights)
    vocabularies = tuple(fit_term_weights(block, weights, len(sample.terms) == 1) for block in sample.terms)
    space = FeatureSpace(columns, vocabularies, of_terms, np.zeros(0))
    space = replace(space, donors=np.zeros((1, len(space.scale)), dtype=np.float32))
    if not len(space._measured):
        return space
    lacking = np.isnan(sample.numbers[:, space._measured]).sum(axis=1)
    fullest = np.argsort(lacking, kind="stable")[: np.clip((lacking == 0).sum(), 32, DONORS)]
    return replace(space, donors=space.embed(sample[fullest]))


def with_prefix(arrays: Mapping[str, np.ndarray], part: str) -> dict[str, np.ndarray]:
    """The arrays named `part.NAME`, by NAME."""
    return {name[len(part) + 1 :]: array for name, array in arrays.items() if name.startswith(f"{part}.")}
