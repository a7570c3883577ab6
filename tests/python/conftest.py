"""A small collection of meshes that the tests share."""

from pathlib import Path

import numpy as np
import pytest

CLASSES = ["bench", "stool", "täble"]
SIDES = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]


@pytest.fixture(scope="session")
def collection(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Slabs on a pedestal, whose proportions overlap between the classes so that some verdicts are wrong."""
    folder, random = tmp_path_factory.mktemp("collection"), np.random.default_rng(1)
    for name, proportions in zip(CLASSES, [(2, 0.8, 1), (1, 1, 1.4), (1.6, 1.2, 1)], strict=True):
        for number in range(8):
            x, y, z = proportions * random.uniform(0.7, 1.3, size=3)
            boxes = [((-x, -y, z), (x, y, z + 0.2)), ((-x / 2, -y / 3, -z), (x / 4, y / 3, z))]
            corners = [[box[n >> axis & 1][axis] for axis in range(3)] for box in boxes for n in range(8)]
            faces = [[4, *(start + corner for corner in side)] for start in (0, 8) for side in SIDES]
            lines = [" ".join(map(str, numbers)) for numbers in [*corners, *faces]]
            path = folder / name / ("test" if number < 3 else "train") / f"{number}.off"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(["OFF", "16 12 0", *lines]))
    return folder
