"""The lessons' Python exercise, on the study's own export."""

import runpy
from pathlib import Path
from typing import Any

import exercise_solution
import numpy as np
import pytest
from test_own_model import study

EXERCISE = Path(__file__).parents[2] / "www/lessons/exercise.py"
SOLUTION = {name: getattr(exercise_solution, name) for name in ("canberra", "shares", "fuse")}


def run_exercise(path: Path, functions: dict[str, Any]) -> None:
    main = runpy.run_path(str(EXERCISE))["main"]
    main.__globals__.update(functions)
    main(str(path))


def test_the_solution_agrees_with_the_engine(
    collection: Path, tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    descriptors, likelihoods = tmp_path / "descriptors.npz", tmp_path / "likelihoods.npz"
    study(collection, "--descriptors", descriptors, "--likelihoods", likelihoods)
    run_exercise(descriptors, SOLUTION)
    printed = capsys.readouterr().out

    logs = np.log(np.load(likelihoods)["scores"].max(axis=-1))
    for places in ([0], [0, 10], [0, 5, 10, 15]):
        recall = 100 * np.mean(logs[:, places].sum(axis=1).argmax(axis=1) == np.arange(24) // 8)
        assert 50 < recall <= 100
        assert f"from {len(places)} of 4 views: {recall:.1f}%" in printed


@pytest.mark.parametrize(
    ("functions", "advice"),
    [
        ({}, "Write canberra next"),
        ({"canberra": SOLUTION["canberra"]}, "Write shares next"),
        (SOLUTION | {"canberra": lambda query, library: np.abs(query - library).sum(axis=-1)}, "canberra gives"),
        (SOLUTION | {"fuse": lambda views: views.max(axis=(0, 2)).argmax()}, "fuse gives"),
    ],
)
def test_a_missing_or_wrong_function_is_named(tmp_path: Path, functions: dict[str, Any], advice: str) -> None:
    with pytest.raises(SystemExit, match=advice):
        run_exercise(tmp_path / "unread.npz", functions)
