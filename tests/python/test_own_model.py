"""A researcher's round trip: export the views, compute a model of them in NumPy, and have the study fuse it."""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import CLASSES

VANTAGE = Path(__file__).parents[2] / "target/release/vantage"


def vantage(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([VANTAGE, *arguments, "--json"], capture_output=True, encoding="utf-8", check=False)


def study(collection: Path, *arguments: str | Path) -> dict[str, dict[tuple[str, int], float]]:
    """Returns each model's recall by scheme and number of views."""
    finished = vantage("study", "fusion", collection, *arguments)
    assert finished.returncode == 0, finished.stderr
    recall: dict[str, dict[tuple[str, int], float]] = {}
    for row in json.loads(finished.stdout)["results"]:
        recall.setdefault(row["condition"], {})[row["scheme"], row["views"]] = row["recall"]
    return recall


def test_a_model_of_the_exported_views_is_fused(collection: Path, tmp_path: Path) -> None:
    assert vantage("study", "views", collection, "--output", tmp_path / "views").returncode == 0
    files = [np.load(path) for path in sorted((tmp_path / "views").rglob("*.npz"), reverse=True)]
    objects, depth = [str(file["object"]) for file in files], np.stack([file["depth"] for file in files])
    assert depth.shape == (24, 20, 128, 128)

    # Eight values in pixels, saved as float64 in Fortran's order: nothing like our own descriptors.
    silhouettes = (depth > 0).reshape(24, 20, 8, -1).sum(axis=-1).astype(float)
    np.savez(tmp_path / "own.npz", objects=objects, descriptors=np.asfortranarray(silhouettes))
    own = study(collection, "--own", tmp_path / "own.npz")["own"]
    assert own["hmm-dep", 6] > 60

    # The same search in NumPy, handed over as scores.
    a, b = silhouettes[:, :, None, None], silhouettes[None, None]
    distances = (np.abs(a - b) / np.maximum(a + b, 1e-9)).sum(axis=-1)
    distances[np.arange(24), :, np.arange(24)] = np.inf
    nearest = distances.reshape(24, 20, 3, 8, 20).min(axis=3)
    np.savez(tmp_path / "scores.npz", objects=objects, classes=CLASSES[::-1], scores=1 / np.maximum(nearest, 0.02))
    exact = study(collection, "--own", tmp_path / "scores.npz")["own"]
    assert np.mean([abs(exact[cell] - own[cell]) for cell in own]) < 5


def test_our_exports_come_back_with_our_results(collection: Path, tmp_path: Path) -> None:
    descriptors, likelihoods = tmp_path / "descriptors.npz", tmp_path / "likelihoods.npz"
    ours = study(collection, "--seed", "3", "--descriptors", descriptors, "--likelihoods", likelihoods)["wavelet"]
    assert len(set(ours.values())) > 3
    assert "--seed 3" in str(np.load(descriptors)["provenance"])

    # Eq. 1 and 2 for the first object, from the exported descriptors.
    values, scores = np.load(descriptors)["descriptors"], np.load(likelihoods)["scores"]
    a, b = values[0, :, None, None], values[None]
    distances = (np.abs(a - b) / np.maximum(np.abs(a) + np.abs(b), 1e-30)).sum(axis=-1)
    distances[:, 0] = np.inf
    expected = 1 / distances.reshape(20, 3, 8, 20).min(axis=2)
    errors = np.abs(scores[0] / expected * expected.sum(axis=(1, 2), keepdims=True) - 1)
    # The search now and then takes a view that is only nearly the nearest.
    assert np.quantile(errors, 0.95) < 2e-3 and errors.max() < 0.1

    assert study(collection, "--seed", "3", "--own", descriptors) == {"wavelet": ours, "own": ours}
    # Bayes takes scores for probabilities, and Eq. 1's are far flatter.
    own = study(collection, "--seed", "3", "--own", likelihoods)["own"]
    assert all(own[cell] == recall for cell, recall in ours.items() if cell[0] != "bayes")


def perfect_scores() -> dict[str, Any]:
    """One score a class, for the test split alone."""
    objects = [f"{name}/test/{number}" for name in CLASSES for number in range(3)]
    scores = np.repeat(np.eye(3, dtype=np.float32), 3, axis=0)[:, None].repeat(20, axis=1)
    return {"objects": objects, "classes": CLASSES, "scores": scores}


def test_a_classifier_needs_no_poses_and_only_the_queries(collection: Path, tmp_path: Path) -> None:
    np.savez_compressed(tmp_path / "own.npz", **perfect_scores())
    assert set(study(collection, "--protocol", "split", "--own", tmp_path / "own.npz")["own"].values()) == {100}


def test_hard_decisions_that_disagree_become_a_vote(collection: Path, tmp_path: Path) -> None:
    arrays = perfect_scores()
    arrays["scores"][:, :2] = np.roll(arrays["scores"][:, :2], 1, axis=-1)
    np.savez(tmp_path / "own.npz", **arrays)
    own = study(collection, "--protocol", "split", "--runs", "20", "--own", tmp_path / "own.npz")["own"]
    assert own["hmm-dep", 1] < own["hmm-dep", 5] == 100


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores": np.full((9, 20, 3), -1.0)}, "softmax"),
        ({"scores": np.full((9, 20, 3), np.nan)}, "NaN"),
        ({"scores": np.ones((9, 12, 3))}, "the ring has 20"),
        ({"scores": np.ones((9, 20, 4))}, "shape [9, 20, 4]"),
        ({"scores": np.ones((9, 20, 3), dtype=int)}, "float32"),
        ({"classes": ["bench", "stool", "desk"]}, "bench, stool, täble"),
        ({"objects": [f"other/{number}" for number in range(9)]}, "such as bench/test/0"),
        ({"objects": np.array(perfect_scores()["objects"], dtype=object)}, "dtype=str"),
        ({"descriptors": np.ones((9, 20, 3))}, "not both"),
    ],
)
def test_a_wrong_file_names_the_cause(collection: Path, tmp_path: Path, change: dict[str, Any], cause: str) -> None:
    np.savez(tmp_path / "own.npz", **(perfect_scores() | change))
    finished = vantage("study", "fusion", collection, "--protocol", "split", "--own", tmp_path / "own.npz")
    assert (finished.returncode, finished.stdout) == (1, "")
    assert cause in finished.stderr
