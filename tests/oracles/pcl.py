"""Writes tests/fixtures/pcl.json: clouds of built-in objects, and what PCL computes from them.

Needs g++, pkg-config and Debian's libpcl-dev 1.13. Run it with `./run oracles pcl`.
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


def build(folder: Path) -> Path:
    """Compiles pcl.cpp."""
    includes = run("pkg-config", "--cflags", "pcl_common", "eigen3").split()
    libraries = [f"-lpcl_{name}" for name in ("features", "search", "kdtree", "common")]
    run("g++", "-std=c++17", *includes, HERE / "pcl.cpp", "-o", folder / "pcl", *libraries)
    return folder / "pcl"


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


def case(program: Path, points: np.ndarray, normals: np.ndarray, triangles: np.ndarray) -> dict[str, object]:
    """Returns a cloud with PCL's descriptors. ESF is the mean of many runs, with each run's L1 distances from it."""
    keypoints = np.linspace(0, len(points) - 1, KEYPOINTS).astype(int)
    header = [len(points), len(triangles), KEYPOINTS, ESF_RUNS, RADIUS]
    numbers = [*header, *np.c_[points, normals].ravel(), *triangles.ravel(), *keypoints]
    lines = [line.split() for line in run(program, text=" ".join(map(str, numbers))).splitlines()]
    esf, vfh, rops = (
        np.array([line[1:] for line in lines if line[0] == name], float) for name in ("esf", "vfh", "rops")
    )
    spreads = np.abs(esf - esf.mean(axis=0)).reshape(ESF_RUNS, 10, 64).sum(axis=2)
    return {
        "points": points.tolist(),
        "normals": normals.tolist(),
        "triangles": triangles.tolist(),
        "keypoints": keypoints.tolist(),
        "radius": RADIUS,
        "esf": esf.mean(axis=0).round(7).tolist(),
        "esf_spreads": spreads.mean(axis=0).round(7).tolist(),
        "vfh": vfh[0].tolist(),
        "rops": rops.round(7).tolist(),
    }


def main(vantage: str) -> None:
    """Writes the fixture."""
    with TemporaryDirectory() as name:
        program = build(Path(name))
        cases = [case(program, *cloud(vantage, Path(name), *view)) for view in VIEWS]
    (HERE.parent / "fixtures" / "pcl.json").write_text(json.dumps(cases, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(str(HERE.parents[1] / "target/release/vantage"))
