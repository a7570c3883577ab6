"""Writes tests/fixtures/pcl.json: clouds of built-in objects, and what PCL computes from them.

Run it with `./run oracles pcl`, which builds pcl.cpp against PCL 1.13.
"""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import open3d as o3d

HERE = Path(__file__).parent
VIEWS = [("chair", 305), ("toilet", 230), ("desk", 160)]
STRIDE = 8
RADIUS = 0.5
KEYPOINTS = 8
ESF_RUNS = 200


def run(*command: object, text: str = "") -> str:
    """Returns what a command prints."""
    return subprocess.run(list(map(str, command)), input=text, text=True, check=True, stdout=subprocess.PIPE).stdout


def cloud(vantage: str, folder: Path, shape: str, azimuth: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns the points, normals and triangles of a rendered view."""
    report = json.loads(
        run(vantage, "render", f"builtin:{shape}", "--azimuth", azimuth, "-o", folder / shape, "--json")
    )
    depth = np.asarray(cv2.imread(report["depth"], cv2.IMREAD_UNCHANGED))[::STRIDE, ::STRIDE] / 1000
    rows, columns = np.nonzero(depth)
    rays = (np.c_[columns, rows] * STRIDE - report["intrinsics"]["centre"]) / report["intrinsics"]["focal"]
    points = (np.c_[rays, np.ones(len(rays))] * depth[rows, columns, None]).round(4)

    surface = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    surface.estimate_normals(o3d.geometry.KDTreeSearchParamKNN(8))
    surface.orient_normals_towards_camera_location()

    grid = np.full(depth.shape, -1)
    grid[rows, columns] = np.arange(len(points))
    a, b, c, d = (corner.ravel() for corner in (grid[:-1, :-1], grid[1:, :-1], grid[:-1, 1:], grid[1:, 1:]))
    triangles = np.r_[np.c_[a, b, c], np.c_[d, c, b]]
    triangles = triangles[(triangles >= 0).all(axis=1)]
    return points, np.asarray(surface.normals).round(4), triangles[np.ptp(points[triangles, 2], axis=1) < 0.2]


def case(points: np.ndarray, normals: np.ndarray, triangles: np.ndarray) -> dict[str, object]:
    """Returns a cloud with PCL's descriptors. ESF is the mean of many runs, with each run's L1 distances from it."""
    keypoints = np.linspace(0, len(points) - 1, KEYPOINTS).astype(int)
    header = [len(points), len(triangles), KEYPOINTS, RADIUS]
    numbers = [*header, *np.c_[points, normals].ravel(), *triangles.ravel(), *keypoints]
    orders = ["esf 1"] * ESF_RUNS + ["vfh 1", "rops 1"]
    lines = run("vantage-pcl", text="\n".join([*map(str, numbers), *orders])).splitlines()
    *runs, vfh, rops = (np.array(line.split(), float) for line in lines)
    esf = np.array(runs)
    spreads = np.abs(esf - esf.mean(axis=0)).reshape(ESF_RUNS, 10, 64).sum(axis=2)
    return {
        "points": points.tolist(),
        "normals": normals.tolist(),
        "triangles": triangles.tolist(),
        "keypoints": keypoints.tolist(),
        "radius": RADIUS,
        "esf": esf.mean(axis=0).round(7).tolist(),
        "esf_spreads": spreads.mean(axis=0).round(7).tolist(),
        "vfh": vfh.tolist(),
        "rops": rops.reshape(KEYPOINTS, -1).round(7).tolist(),
    }


def main(vantage: str) -> None:
    """Writes the fixture."""
    with TemporaryDirectory() as name:
        cases = [case(*cloud(vantage, Path(name), *view)) for view in VIEWS]
    (HERE.parent / "fixtures" / "pcl.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(str(HERE.parents[1] / "target/release/vantage"))
