"""Tables with known groups, of many kinds, for training and for tests."""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from sklearn.datasets import make_circles, make_moons

Random = np.random.Generator
Labelled = tuple[pl.DataFrame, np.ndarray]


def blobs(random: Random) -> Labelled:
    """Stretched Gaussians in 2 to 25 dimensions, at times with columns of noise."""
    labels, count = _labels(random, 20)
    width = int(random.choice([2, 3, 5, 10, 25]))
    centres = _centres(random, count, width)
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag(np.full(count, np.inf))
    points = centres[labels] * random.uniform(4.5, 8) / np.median(gaps.min(axis=1))
    for label in range(count):
        spread = random.normal(size=((labels == label).sum(), width)) * np.exp(random.normal(0, 0.35, width))
        points[labels == label] += spread @ np.linalg.qr(random.normal(size=(width, width)))[0]
    noise = random.normal(size=(len(labels), random.choice([0, 0, width // 2])))
    return pl.DataFrame(np.hstack([points, noise])), labels


def categories(random: Random) -> Labelled:
    """A few strong columns, or many weak ones."""
    labels, _ = _labels(random, 12)
    width, strength = [(10, 3.0), (20, 1.8), (40, 1.1)][random.integers(3)]
    return pl.DataFrame(_categories(random, labels, width, strength)), labels


def mixed(random: Random) -> Labelled:
    """Correlated and skewed numbers beside categories."""
    labels, count = _labels(random, 6)
    width = int(random.integers(2, 8))
    points = _centres(random, count, width)[labels] * random.uniform(1.6, 3.2)
    points += random.normal(size=points.shape) + 0.6 * np.outer(
        random.normal(size=len(labels)), random.normal(size=width)
    )
    numbers = {f"x{index}": _skewed(random, column) for index, column in enumerate(points.T)}
    return pl.DataFrame(numbers | _categories(random, labels, int(random.integers(2, 9)), 1.8)), labels


def shapes(random: Random) -> Labelled:
    """Moons, rings, or discs that nearly touch."""
    size, seed, kind = int(random.choice([400, 1000])), int(random.integers(1 << 30)), random.integers(3)
    if kind == 0:
        points, labels = make_moons(size, noise=random.uniform(0.04, 0.09), random_state=seed)
    elif kind == 1:
        points, labels = make_circles(size, noise=random.uniform(0.03, 0.06), factor=0.45, random_state=seed)
    else:
        labels, count = _labels(random, 8)
        places = 2.3 * np.column_stack(np.divmod(random.permutation(9)[:count], 3))
        turned = np.sqrt(random.random(len(labels))) * np.exp(2j * np.pi * random.random(len(labels)))
        points = (
            places[labels]
            + np.column_stack([turned.real, turned.imag]) * random.uniform(0.5, 1.1, (count, 2))[labels]
        )
    return pl.DataFrame(points), labels


def rough(random: Random) -> Labelled:
    """Classes made of sub-kinds, with heavy tails, seen through overlapping measurements and gradings."""
    labels, count = _labels(random, 20)
    hidden = int(random.integers(3, 7)) + count // 2
    kinds = labels * 3 + random.integers(0, 3, len(labels)) % random.integers(1, 4, count)[labels]
    causes = _centres(random, count, hidden)[labels] * random.uniform(1.6, 3)
    causes += random.normal(size=(3 * count, hidden))[kinds] * random.uniform(0.3, 1.1)
    causes += 0.8 * random.standard_t(6, size=causes.shape)
    graded, columns = random.choice([0, 0.5, 1]), {}
    for index in range(int(random.integers(5, 25)) + count):
        column = causes @ (random.normal(size=hidden) * (random.random(hidden) < 0.5) + 0.01)
        column = column / column.std() + random.normal(0, random.choice([0.15, 0.3, 0.6]), len(labels))
        cuts = np.quantile(column, np.sort(random.uniform(0.1, 0.9, random.integers(1, 4))))
        columns[f"x{index}"] = (
            np.searchsorted(cuts, column).astype(str) if random.random() < graded else _skewed(random, column)
        )
    return pl.DataFrame(columns), labels


def terms(random: Random) -> Labelled:
    """Short baskets to long descriptors: each kind's own terms among common ones."""
    labels, count = _labels(random, 30)
    length, vocabulary = int(random.choice([8, 30, 80])), 1500
    common = 1 / np.arange(10, vocabulary + 10)
    own = np.zeros((count, vocabulary))
    for row in own:
        chosen = random.choice(vocabulary, max(length // 2, 8), replace=False)
        row[chosen] = random.dirichlet(np.ones(len(chosen)))
    share = random.uniform(0.5, 0.85) if length == 8 else random.uniform(0.25, 0.7)
    chances = np.cumsum(share * own + (1 - share) * common / common.sum(), axis=1)
    lists = [np.searchsorted(chances[label], random.random(length)).astype(str).tolist() for label in labels]
    return pl.DataFrame({"terms": lists}), labels


def touching(random: Random) -> Labelled:
    """Up to 150 round or oval groups, often so near that they touch, and at times among stray points."""
    width = int(random.choice([2, 2, 2, 2, 3, 4, 8, 15]))
    count = int(np.exp(random.uniform(np.log(2), np.log(random.choice([25, 150])))))
    size = max(int(random.choice([300, 1000, 3000])), 25 * count)
    labels = random.choice(count, size, p=random.dirichlet(np.full(count, random.choice([3.0, 100.0]))))
    radii = np.exp(random.normal(0, random.choice([0, 0.3, 0.6]), count))
    room, clearance = random.uniform(0.5, 3) * count ** (1 / width), random.uniform(1.5, 3.3)
    centres = np.zeros((1, width))
    while (placed := len(centres)) < count:
        place, room = random.uniform(-room, room, width), room * 1.002
        if (np.linalg.norm(centres - place, axis=1) > clearance * (radii[:placed] + radii[placed])).all():
            centres = np.vstack([centres, place])
    points, oval = random.normal(size=(size, width)), random.choice([0, 0.3, 0.6])
    if width <= 3 and random.random() < 0.3:
        points *= 2 * random.random((size, 1)) ** (1 / width) / np.linalg.norm(points, axis=1, keepdims=True)
    for label in range(count):
        axes = np.exp(random.normal(0, oval, width))
        turned = np.linalg.qr(random.normal(size=(width, width)))[0] * (axes / axes.max() ** 0.6)[:, None]
        points[labels == label] = centres[label] + radii[label] * points[labels == label] @ turned
    return _among_strays(random, points, labels)


def drawings(random: Random) -> Labelled:
    """Winding bands, rings, boxes, clouds and discs in a plane, each placed clear of the others."""
    count, gap = int(2 * 5 ** random.random()), random.uniform(0.04, 0.3)
    density, room = random.uniform(300, 3000) / count, 0.0
    figures = [_figure(random, density)]
    while len(figures) < count:
        figure, room = _figure(random, density) + random.uniform(-room, room, 2), room + 0.02
        if KDTree(np.vstack(figures)).query(figure)[0].min() > gap:
            figures.append(figure)
    labels = np.repeat(np.arange(count), [len(figure) for figure in figures])
    return _among_strays(random, np.vstack(figures), labels)


def graded(random: Random) -> Labelled:
    """A few classes in many measurements that go together, where one class often varies more."""
    labels, count = _labels(random, 4)
    hidden, width = int(random.integers(2, 10)), int(random.integers(6, 50))
    centres = random.normal(size=(count, hidden))
    centres *= random.uniform(2.5, 5) / pdist(centres).mean()
    spread = (
        random.standard_t(10, (len(labels), hidden)) * np.exp(random.normal(0, 0.25, count))[labels, None]
    )
    loadings = random.normal(size=(hidden, width)) * (random.random((hidden, width)) < 0.6) + 0.01
    columns = (centres[labels] + spread) @ loadings
    columns = columns / columns.std(axis=0) + random.normal(0, random.uniform(0.15, 0.9), columns.shape)
    return pl.DataFrame(np.column_stack([_skewed(random, column) for column in columns.T])), labels


def tailed(random: Random) -> Labelled:
    """Groups with long tails, whose far points are no groups of their own."""
    labels, count = _labels(random, 10)
    width = int(random.choice([2, 3, 4, 6, 12]))
    centres = random.normal(size=(count, width))
    centres *= random.uniform(6, 40) / pdist(centres).min()
    return pl.DataFrame(
        centres[labels] + random.standard_t(random.uniform(1.5, 4), (len(labels), width))
    ), labels


def repeats(random: Random) -> Labelled:
    """A few records, each many times over and at times with a slip; as categories or as baskets."""
    labels, _ = _labels(random, 12)
    width = int(random.integers(1, 7))
    cells = labels[:, None] * width + np.arange(width)
    slips = random.random(cells.shape) < random.choice([0, 0.002, 0.01, 0.05]) * (width > 2)
    if random.random() < 0.5:
        return pl.DataFrame(
            {"terms": [row[~own].astype(str).tolist() for row, own in zip(cells, slips, strict=True)]}
        ), labels
    cells[slips] = cells[random.permutation(len(cells))][slips]
    return pl.DataFrame(cells, orient="row").cast(pl.String), labels


KINDS: tuple[Callable[[Random], Labelled], ...] = (
    *(blobs, categories, mixed, shapes, rough, terms),
    *(touching, drawings, graded, tailed, repeats),
)


def large_mixed(size: int) -> Labelled:
    """Ten numbers and ten categories in eight groups."""
    random = np.random.default_rng(0)
    labels = random.integers(8, size=size)
    numbers = {f"x{index}": random.normal(0, 2, 8)[labels] + random.normal(size=size) for index in range(10)}
    return pl.DataFrame(numbers | _categories(random, labels, 10, 1.8)), labels


def _labels(random: Random, most: int) -> tuple[np.ndarray, int]:
    count = int(np.exp(random.uniform(np.log(2), np.log(most + 1))))
    shares = 0.85 * random.dirichlet(np.full(count, random.choice([2.0, 10.0]))) + 0.15 / count
    return random.choice(count, int(random.choice([200, 500, 1500])), p=shares), count


def _centres(random: Random, count: int, width: int) -> np.ndarray:
    """Half of the time, the groups come in families."""
    centres = random.normal(size=(count, width))
    if count > 2 and random.random() < 0.5:
        families = random.normal(size=(random.integers(2, min(count, 5)), width)) * random.uniform(1, 2.5)
        centres += families[np.arange(count) % len(families)]
    return centres


def _figure(random: Random, density: float) -> np.ndarray:
    size, kind = int(density * random.uniform(0.3, 1.7)) + 15, random.integers(5)
    along, across = random.random(size), random.uniform(-1, 1, size)
    across += random.normal(0, random.choice([0, 0.6]), size)
    if kind == 0:
        heading = np.cumsum(np.repeat(random.normal(0, 0.04, 4), 50))
        line = np.cumsum(np.exp(1j * heading)) * random.uniform(0.01, 0.03)
        steps = (along * len(line)).astype(int)
        points = line[steps] + 1j * np.exp(1j * heading[steps]) * across * random.uniform(0.03, 0.2)
    elif kind == 1:
        radius = random.uniform(0.4, 1.5) + across * random.uniform(0.03, 0.2)
        points = radius * np.exp(1j * np.pi * random.choice([1, 1.5, 2]) * along)
    elif kind == 2:
        points = along * random.uniform(0.5, 2.5) + 1j * across * random.uniform(0.1, 0.5)
    elif kind == 3:
        points = random.normal(size=(size, 2)) @ [1, 1j] * random.uniform(0.1, 0.4)
    else:
        points = np.sqrt(along) * np.exp(1j * np.pi * across) * random.uniform(0.2, 0.8)
    points = (points - points.mean()) * np.exp(2j * np.pi * random.random())
    return np.column_stack([points.real, points.imag])


def _among_strays(random: Random, points: np.ndarray, labels: np.ndarray) -> Labelled:
    """Each stray point is of the group that is nearest."""
    count = int(len(points) * random.choice([0, 0, 0, 0.02, 0.08]))
    strays = random.uniform(points.min(axis=0), points.max(axis=0), (count, points.shape[1]))
    nearest = KDTree(points).query(strays)[1]
    return pl.DataFrame(np.vstack([points, strays])), np.append(labels, labels[nearest])


def _skewed(random: Random, column: np.ndarray) -> np.ndarray:
    return np.exp(0.7 * column / column.std()) if random.random() < 0.3 else column


def _categories(random: Random, labels: np.ndarray, width: int, strength: float) -> dict[str, pl.Series]:
    columns = {}
    for index in range(width):
        values = int(random.choice([2, 2, 3, 4, 6]))
        own = random.normal(size=(labels.max() + 1, values)) * strength * random.choice([0, 1, 1, 1.5])
        chances = np.cumsum(np.exp(random.normal(0, 0.6, values) + own), axis=1)
        drawn = (random.random((len(labels), 1)) > (chances / chances[:, -1:])[labels]).sum(axis=1)
        columns[f"c{index}"] = pl.Series(drawn).cast(pl.String)
    return columns
