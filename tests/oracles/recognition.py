"""Writes tests/fixtures/recognition.json: seeded inputs, and what SciPy, PyWavelets and Open3D make of them."""

import json
from pathlib import Path

import numpy as np
import open3d as o3d
import pywt
from scipy.spatial.distance import cdist
from scipy.stats import moment

random = np.random.default_rng(1)


def listed(array: np.ndarray) -> list[float]:
    """Returns an array's values to the precision that the tests need."""
    return [float(f"{value:.6g}") for value in np.ravel(array)]


def canberra() -> dict[str, object]:
    """Vectors with both signs, shared zeros and many magnitudes."""
    vectors = random.choice([-1, 1, 1, 1], size=(6, 30)) * random.uniform(0.2, 1, size=(6, 30))
    vectors *= 10 ** random.uniform(-4, 0, size=30)
    vectors[random.random(vectors.shape) < 0.25] = 0
    vectors = np.reshape(listed(vectors), vectors.shape)
    return {"vectors": vectors.tolist(), "distances": listed(cdist(vectors, vectors, "canberra"))}


def wavelets() -> dict[str, object]:
    """Three levels of an image that is not square, down to where the longest filter wraps round."""
    image = np.round(random.uniform(-1, 1, size=(8, 16)), 2)
    bands: dict[str, list[list[float]]] = {}
    for name in ("haar", "db2", "db4"):
        approximation, bands[name] = image, []
        for _ in range(3):
            approximation, details = pywt.dwt2(approximation, name, "periodization")
            bands[name] += [listed(band) for band in (approximation, *details)]
    return {"width": 16, "image": listed(image), "bands": bands}


def descriptor() -> list[float]:
    """The whole descriptor, with an exact Gaussian, of the dome on a slope that the Rust test also builds."""
    y, x = np.mgrid[:128, :128] - 63.5
    dome = np.sqrt(np.maximum(0, 30**2 - (x - 10) ** 2 - (y + 6) ** 2))
    depth = np.where((np.abs(x) < 55) & (np.abs(y) < 47), 2 + 0.002 * x - 0.003 * y - dome / 128, 0)

    padded, total, weights = np.pad(depth, 2), np.zeros_like(depth), np.zeros_like(depth)
    for down, across in np.ndindex(5, 5):
        other = padded[down : down + 128, across : across + 128]
        weight = np.exp(-((down - 2) ** 2 + (across - 2) ** 2) / (2 * 1.5**2) - (other - depth) ** 2 / (2 * 0.015**2))
        total, weights = total + weight * other, weights + weight
    depth = np.where(depth > 0, total / weights, 0)

    tangents, rays = [], np.stack([x / 256, y / 256, np.ones_like(x)], axis=-1)
    for axis, step in ((1, [1, 0, 0]), (0, [0, 1, 0])):
        backward, forward = np.diff(depth, axis=axis, prepend=0), np.diff(depth, axis=axis, append=0)
        slope = np.where(np.abs(backward) < np.abs(forward), backward, forward)
        tangents.append(slope[..., None] * rays + depth[..., None] * np.array(step) / 256)
    normals = np.cross(*tangents)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-300

    values = []
    for approximation in np.moveaxis(normals, -1, 0):
        for level in range(1, 7):
            approximation, details = pywt.dwt2(approximation, "haar")
            for band in (approximation, *details):
                sizes = np.abs(band).ravel() / 2**level
                values += [sizes.mean(), sizes.std(), np.cbrt(moment(sizes, 3))]
    return listed(np.array(values))


def depth() -> dict[str, object]:
    """Triangles that cut through each other, seen from outside and from among them."""
    corners = np.round(random.uniform(-1, 1, size=(12, 3)), 2)
    corners = np.concatenate([corners, -corners[::-1]])
    triangles = random.permutation(24).reshape(8, 3)
    scene = o3d.t.geometry.RaycastingScene()
    unit = corners / np.linalg.norm(corners, axis=1).max()
    scene.add_triangles(o3d.core.Tensor(unit.astype(np.float32)), o3d.core.Tensor(triangles.astype(np.uint32)))

    views = []
    for azimuth, elevation, distance in ((25, 30, 2.6), (200, -50, 1.5), (110, 10, 0.35)):
        turn, tilt = np.radians([azimuth, elevation])
        forward = -np.array([np.cos(tilt) * np.cos(turn), np.cos(tilt) * np.sin(turn), np.sin(tilt)])
        right = np.cross(forward, [0, 0, 1]) / np.cos(tilt)
        camera_from_world = np.eye(4)
        camera_from_world[:3] = np.column_stack([[right, np.cross(forward, right), forward], [0, 0, distance]])
        # Open3D's pixel centres lie at halves, and its rays have a depth of 1.
        pinhole = np.array([[40, 0, 20], [0, 40, 15], [0, 0, 1.0]])
        rays = scene.create_rays_pinhole(o3d.core.Tensor(pinhole), o3d.core.Tensor(camera_from_world), 40, 30)
        hits = np.nan_to_num(scene.cast_rays(rays)["t_hit"].numpy(), posinf=0)
        views.append({"azimuth": azimuth, "elevation": elevation, "distance": distance, "depth": listed(hits)})
    return {"positions": corners.tolist(), "triangles": triangles.tolist(), "views": views}


fixture = {"canberra": canberra(), "wavelets": wavelets(), "descriptor": descriptor(), "depth": depth()}
(Path(__file__).parents[1] / "fixtures/recognition.json").write_text(json.dumps(fixture, separators=(",", ":")) + "\n")
