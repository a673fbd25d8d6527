"""Projects items onto a two-dimensional map, and finds each cluster's most central members."""

import numpy as np

TYPICAL = 3


def typical_members(points: np.ndarray, members: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The rows of the members nearest to their centre, nearest first."""
    rows = np.flatnonzero(members)
    centre = np.average(points[rows], axis=0, weights=weights[rows])
    return rows[np.argsort(((points[rows] - centre) ** 2).sum(axis=1).round(6), kind="stable")[:TYPICAL]]


def flat_map(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Two coordinates from -1 to 1 for each point.

    They are the principal axes where those show most of the spread. Otherwise clusters would lie on top of
    each other, so their centres are laid out by distance, and each is drawn around its centre.
    """
    points = points - points.mean(axis=0)
    flat = _principal(points)
    if labels.max() > 2 and (flat**2).sum() < 0.7 * (points**2).sum():
        centres = np.array([points[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
        places = _stress_layout(centres)
        room = np.sort(_distances(places), axis=1)[:, 1]
        for label, place in enumerate(places):
            around = _principal(points[labels == label] - centres[label])
            flat[labels == label] = place + around * 0.3 * room[label] / max(
                np.sqrt((around**2).sum(axis=1).mean()), 1e-9
            )
    flat -= (flat.max(axis=0) + flat.min(axis=0)) / 2
    return flat / max(np.abs(flat).max(), 1e-9)


def _principal(points: np.ndarray) -> np.ndarray:
    """The projection on the two main axes, by power iteration from a fixed start."""
    axes = np.random.default_rng(0).normal(size=(points.shape[1], 2)).astype(points.dtype)
    for _ in range(12 if points.shape[1] > 2 else 0):
        axes = np.linalg.qr(points.T @ (points @ axes))[0]
    flat = points @ axes if points.shape[1] > 2 else points
    return np.pad(flat, [(0, 0), (0, 2 - flat.shape[1])]).astype(np.float64)


def _distances(points: np.ndarray) -> np.ndarray:
    squares = (points**2).sum(axis=1)
    return np.sqrt(np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0))


def _stress_layout(centres: np.ndarray) -> np.ndarray:
    """Places whose distances are near those of the centres, by stress majorisation."""
    wanted = _distances(centres)
    places = _principal(centres - centres.mean(axis=0)) + np.random.default_rng(0).normal(
        0, 1e-3, (len(centres), 2)
    )
    for _ in range(60):
        push = wanted / np.maximum(_distances(places), 1e-6)
        np.fill_diagonal(push, 0)
        places = (push.sum(axis=1, keepdims=True) * places - push @ places) / len(places)
    return places
