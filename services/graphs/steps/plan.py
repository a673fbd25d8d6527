"""Setting up the cross-validation of a dataset's decision graph, and spreading its folds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ....core.errors import InputError
from ....core.parallel import Batch, Mapper, Result, map_processes
from ....core.phrases import listed, plural
from ....core.records import Features
from ....core.settings import DatasetSettings
from ....core.settings.graph import GraphSettings
from ....engines.frames import unnamed
from ....engines.graph.cross_validation import CrossValidation
from ....engines.graph.inputs import Inputs
from ....engines.graph.objective import GraphOptions, series_columns
from ....engines.graph.targets import Classes, read_classes
from ....engines.threads import side_by_side
from ....ontology.outcomes import condition_among
from ....storage import Store
from ...dependence import find_dependence, without_barred
from ...intake.queries.items import column_types
from ..queries import cluster_names

LEAST_ITEMS = 10


class NothingToLearn(Exception):
    """Why a dataset gets no graph, as a sentence for the summary."""


@dataclass(frozen=True)
class Plan:
    """The target is None where the graph is to explain the clusters."""

    target: str | None
    classes: Classes
    validation: CrossValidation


def plan_validation(store: Store, features: Features, settings: DatasetSettings) -> Plan:
    target = None if features.target is None else features.target.name
    dependence = find_dependence(features, settings)
    features = without_barred(features, dependence)
    options = _options(store, features, settings.graph)
    classes = _classes(store, features)
    if target and options.positive is None:
        options = replace(options, positive=condition_among(classes.names, target))
    inputs = Inputs.of(features, least_items=2)
    if not inputs.columns.width and not inputs.vocabulary:
        barred = [*dependence.identifiers, *dependence.calendar]
        but = f" but {listed(barred)}, which would not carry over to new rows" if barred else ""
        raise NothingToLearn(f"No decision graph: there is no column or term to learn from{but}.")
    validation = CrossValidation(inputs, classes, dependence, options)
    if not validation.splits:
        unit = (
            "group"
            if dependence.time is None
            else "period"
            if dependence.entity is None
            else "period or group"
        )
        raise NothingToLearn(
            f"No decision graph: the labelled items form one {unit}, leaving none to test on."
        )
    return Plan(target, classes, validation)


def spread_folds(spread: Mapper, progress: Callable[[str, int, int], None], total: int) -> Mapper:
    """`spread` with progress. A local run uses threads, which need no start and no second compilation."""

    def counted(work: Callable[[Batch], Result], batches: Iterable[Batch], /) -> Iterator[Result]:
        progress("graphs", 0, total)
        for done, result in enumerate(
            (side_by_side if spread is map_processes else spread)(work, batches), 1
        ):
            progress("graphs", done, total)
            yield result

    return counted


def _classes(store: Store, features: Features) -> Classes:
    column = cluster_names(store) if features.target is None else features.target
    if (labelled := column.count()) < LEAST_ITEMS:
        having = "a cluster" if features.target is None else f"a value of {column.name}"
        raise NothingToLearn(
            f"No decision graph: it takes {LEAST_ITEMS} items with {having}, and there are {labelled}."
        )
    if classes := read_classes(column):
        return classes
    if features.target is None:
        raise NothingToLearn("No decision graph: most clusters have one item.")
    raise NothingToLearn(
        f"No decision graph: {column.name} has {plural(unnamed(column).drop_nulls().n_unique(), 'value')} in "
        f"{plural(labelled, 'row')}, so it names them rather than classes them. "
        "Give --target a column whose values repeat."
    )


def _options(store: Store, features: Features, settings: GraphSettings) -> GraphOptions:
    series = None
    if settings.series:
        types = column_types(store)
        named = series_columns(settings.series, list(types))
        series = [name for name in named if name in features.columns.columns]
        if strangers := [name for name in series if not features.columns[name].dtype.is_numeric()]:
            raise InputError(
                f"The series {settings.series} takes in {listed(strangers)}. Narrow it to numbers."
            )
    return GraphOptions(
        settings.costs or None,
        settings.min_sensitivity,
        settings.positive,
        series,
        settings.breeding,
        settings.effort,
    )
