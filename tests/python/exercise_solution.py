"""The three functions that www/lessons/exercise.py leaves to the student."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def canberra(query: Array, library: Array) -> Array:
    sizes = np.abs(query) + np.abs(library)
    terms = np.divide(np.abs(query - library), sizes, out=np.zeros_like(sizes), where=sizes > 0)
    return np.asarray(terms.sum(axis=-1))


def shares(distances: Array, labels: NDArray[np.int64]) -> Array:
    nearest = np.array([distances[labels == label].min(axis=0) for label in range(labels.max() + 1)])
    weights = 1 / np.maximum(nearest, 0.02)
    return np.asarray(weights / weights.sum())


def fuse(views: Array) -> int:
    return int(np.log(views.max(axis=2)).sum(axis=0).argmax())
