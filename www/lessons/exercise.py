"""Recognise objects from their descriptors, in NumPy.

Fill in the three functions, then run

    python exercise.py descriptors.npz

It checks each function on a small case, and then scores your recogniser with each object left out in turn.
The file comes from the Learn page, or from `vantage study fusion DIR --descriptors descriptors.npz`.
"""

import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def canberra(query: Array, library: Array) -> Array:
    """The distance from a query (values) to each view of a library (objects, viewpoints, values), with 0/0 = 0.

    Returns an array of shape (objects, viewpoints).
    """
    raise NotImplementedError


def shares(distances: Array, labels: NDArray[np.int64]) -> Array:
    """Eq. 2 and Eq. 1, from distances (objects, viewpoints) and each object's class, numbered from 0.

    A state's distance is that of its nearest object, and counts as 0.02 if it is less.
    Returns an array of shape (classes, viewpoints) that adds up to 1.
    """
    raise NotImplementedError


def fuse(views: Array) -> int:
    """HMM-indep: the winning class, given the shares of several views (views, classes, viewpoints)."""
    raise NotImplementedError


def check() -> None:
    """Stops at the first function that is missing or wrong."""
    library = np.array([[[3.0, 0, -2], [1, 0, 2]]])
    distances, labels = np.array([[1.0, 4], [2, 2], [4, 0]]), np.array([0, 0, 1])
    views = np.array([[[0.5, 0.1], [0.3, 0.1]], [[0.2, 0.2], [0.15, 0.45]]])
    cases: list[tuple[str, Callable[[], ArrayLike], ArrayLike]] = [
        ("canberra", lambda: canberra(np.array([1.0, 0, 2]), library), [[1.5, 0]]),
        ("shares", lambda: shares(distances, labels), np.array([[1, 0.5], [0.25, 50]]) / 51.75),
        ("fuse", lambda: [fuse(views), fuse(views[::-1, ::-1])], [1, 0]),
    ]
    for name, call, expected in cases:
        try:
            result = call()
        except NotImplementedError:
            sys.exit(f"Write {name} next.")
        if np.shape(result) != np.shape(expected) or not np.allclose(result, expected):
            sys.exit(f"{name} gives {result!r} on the small case in check(), and should give {expected!r}.")


def main(path: str) -> None:
    """Prints the macro recall from one, two and four views that are evenly spaced around the ring."""
    check()
    arrays = np.load(path)
    descriptors, classes = arrays["descriptors"].astype(float), list(arrays["classes"])
    labels = np.array([classes.index(name.split("/")[0]) for name in arrays["objects"]])
    places = np.array([0, 2, 1, 3]) * descriptors.shape[1] // 4
    right = np.zeros((len(labels), len(places)))
    for left_out, label in enumerate(labels):
        others = np.arange(len(labels)) != left_out
        queries = descriptors[left_out, places]
        views = np.array([shares(canberra(query, descriptors)[others], labels[others]) for query in queries])
        right[left_out] = [fuse(views[: count + 1]) == label for count in range(len(places))]
    for count in (1, 2, 4):
        recall = np.mean([right[labels == label, count - 1].mean() for label in np.unique(labels)])
        print(f"Recall from {count} of 4 views: {100 * recall:.1f}%")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "descriptors.npz")
