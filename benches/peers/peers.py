"""Each stage of Vantage's pipeline, done with other people's libraries."""

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path

import cv2
import faiss
import numpy as np
import open3d as o3d
import pywt
import trimesh
from hmmlearn import _hmmc
from librosa.sequence import viterbi
from scipy.spatial.distance import cdist

VIEWPOINTS, PITCH, DISTANCE = 20, np.radians(30), 2.6
SIDE, LEVELS = 128, 6
LENGTH = 3 * LEVELS * 4 * 3
SIGMA = 10

Mesh = tuple[np.ndarray, np.ndarray]

cv2.setNumThreads(1)
o3d.utility.set_max_threads(1)


def read_open3d(path: Path) -> Mesh:
    """Open3D's classic reader. It reads only from a path, and the file is in the page cache."""
    mesh = o3d.io.read_triangle_mesh(str(path))
    return np.asarray(mesh.vertices), np.asarray(mesh.triangles)


def read_open3d_tensor(path: Path) -> Mesh:
    """Open3D's newer reader."""
    mesh = o3d.t.io.read_triangle_mesh(str(path))
    return mesh.vertex.positions.numpy(), mesh.triangle.indices.numpy()


def read_trimesh(contents: bytes, kind: str) -> Mesh:
    """trimesh's loader without the clean-up that `trimesh.load` adds. Its arrays are converted to Vantage's types."""
    loaded = trimesh.exchange.load.mesh_loaders[kind](BytesIO(contents), file_type=kind)
    mesh = next(iter(loaded["geometry"].values())) if "geometry" in loaded else loaded
    return np.ascontiguousarray(mesh["vertices"], float), np.ascontiguousarray(mesh["faces"], np.uint32)


def _cameras() -> Iterator[np.ndarray]:
    for turn in np.linspace(0, 2 * np.pi, VIEWPOINTS, endpoint=False):
        forward = -np.array([np.cos(PITCH) * np.cos(turn), np.cos(PITCH) * np.sin(turn), np.sin(PITCH)])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        yield np.array([right, np.cross(forward, right), forward], np.float32)


CAMERAS = list(_cameras())


def _scene(mesh: Mesh) -> tuple[o3d.t.geometry.RaycastingScene, np.ndarray]:
    vertices, triangles = mesh
    used = np.zeros(len(vertices), bool)
    used[triangles] = True
    points = vertices[used]
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    unit = ((vertices - centre) / np.linalg.norm(points - centre, axis=1).max()).astype(np.float32)
    scene = o3d.t.geometry.RaycastingScene(nthreads=1)
    scene.add_triangles(o3d.core.Tensor.from_numpy(unit), o3d.core.Tensor.from_numpy(triangles.astype(np.uint32)))
    return scene, unit[used]


def _rays(camera: np.ndarray, pinhole: tuple[float, float, float], width: int, height: int) -> o3d.core.Tensor:
    focal, column, row = pinhole
    camera_from_world = np.eye(4)
    camera_from_world[:3] = np.column_stack([camera, [0, 0, DISTANCE]])
    # Open3D's pixel centres lie at halves, and its rays have a depth of 1.
    matrix = np.array([[focal, 0, column + 0.5], [0, focal, row + 0.5], [0, 0, 1]])
    return o3d.t.geometry.RaycastingScene.create_rays_pinhole(matrix, camera_from_world, width, height)


def kinect_rays() -> list[o3d.core.Tensor]:
    """The ring's rays at 640×480. They are the same for every mesh, so making them is not timed."""
    return [_rays(camera, (525, 319.5, 239.5), 640, 480) for camera in CAMERAS]


def depth_views(mesh: Mesh, rays: list[o3d.core.Tensor]) -> Iterator[np.ndarray]:
    """Depth images, with infinity on the background."""
    scene, _ = _scene(mesh)
    return (scene.cast_rays(view, nthreads=1)["t_hit"].numpy() for view in rays)


def windows(mesh: Mesh) -> np.ndarray:
    """Casts each view straight into its window. A row holds the focal length, the centre and the depths."""
    scene, points = _scene(mesh)
    rows = np.empty((VIEWPOINTS, 3 + SIDE * SIDE), np.float32)
    for camera, row in zip(CAMERAS, rows):
        seen = camera @ points.T
        flat = seen[:2] / (seen[2] + DISTANCE)
        low, high = flat.min(axis=1), flat.max(axis=1)
        focal = SIDE / (1.05 * (high - low).max())
        column, line = (SIDE - 1) / 2 - (low + high) / 2 * focal
        depth = scene.cast_rays(_rays(camera, (focal, column, line), SIDE, SIDE), nthreads=1)["t_hit"].numpy().ravel()
        depth[np.isinf(depth)] = 0
        row[:3], row[3:] = (focal, column, line), depth * (focal / SIDE * np.count_nonzero(depth) / depth.sum())
    return rows


def _slope(before: np.ndarray, here: np.ndarray, after: np.ndarray) -> np.ndarray:
    backward, forward = here - before, after - here
    return np.asarray(np.where(np.abs(backward) < np.abs(forward), backward, forward) * (before + after > 0))


def _normals(window: np.ndarray) -> np.ndarray:
    (focal, column, row), depth = window[:3], window[3:].reshape(SIDE, SIDE)
    padded = cv2.bilateralFilter(cv2.copyMakeBorder(depth, 1, 1, 1, 1, cv2.BORDER_CONSTANT), 5, 0.015, 1.5)
    depth, seen = padded[1:-1, 1:-1], depth > 0
    across = _slope(padded[1:-1, :-2], depth, padded[1:-1, 2:])
    along = _slope(padded[:-2, 1:-1], depth, padded[2:, 1:-1])
    pixels = np.arange(SIDE, dtype=np.float32)
    towards = -(depth + (pixels - column) * across + (pixels - row)[:, None] * along)
    normals = np.stack([focal * across, focal * along, towards]).reshape(3, -1)
    normals *= seen.ravel() / np.sqrt(np.einsum("ij,ij->j", normals, normals) + np.float32(1e-20))

    x, y, z = (forward := np.array([63.5 - column, 63.5 - row, focal])) / np.linalg.norm(forward)
    frame = np.array([[z, 0, -x], [-x * y, x * x + z * z, -y * z], [x, y, z]], np.float32)
    frame[:2] /= np.hypot(x, z)
    return np.asarray(frame @ normals).reshape(3, SIDE, SIDE)


def wavelet_moments(rows: np.ndarray, batch: int) -> Iterator[np.ndarray]:
    """The descriptors of some windows, `batch` at a time."""
    for start in range(0, len(rows), batch):
        approximation = np.array([_normals(window) for window in rows[start : start + batch]])
        values = np.empty((len(approximation), 3, LEVELS, 4, 3), np.float32)
        for level in range(LEVELS):
            approximation, details = pywt.dwt2(approximation, "haar", "periodization")
            sizes = np.abs(np.stack([approximation, *details], axis=2)).reshape(len(values), 3, 4, -1)
            mean = sizes.mean(axis=-1)
            sizes -= mean[..., None]
            squares = sizes * sizes
            third = np.einsum("...i,...i->...", squares, sizes) / sizes.shape[-1]
            moments = [mean, np.sqrt(squares.mean(axis=-1)), np.cbrt(third)]
            values[:, :, level] = np.stack(moments, axis=-1) / 2 ** (level + 1)
        yield values.reshape(-1, LENGTH)


class Gallery:
    """A library's views, sorted by state, in the form that each peer wants."""

    def __init__(self, classes: np.ndarray, views: np.ndarray) -> None:
        states = (classes[:, None] * VIEWPOINTS + np.arange(VIEWPOINTS)).ravel()
        order = np.argsort(states, kind="stable")
        self.objects, self.starts = order // VIEWPOINTS, np.unique(states[order], return_index=True)[1]
        self.doubles = views.reshape(-1, LENGTH)[order].astype(float)
        self.singles = self._without_zeros(self.doubles)

    @staticmethod
    def _without_zeros(values: np.ndarray) -> np.ndarray:
        """faiss makes NaN of 0/0."""
        return np.where(values == 0, 1e-20, values).astype(np.float32)

    def scipy(self, queries: np.ndarray) -> np.ndarray:
        """Every distance, by SciPy."""
        return np.asarray(cdist(queries, self.doubles, "canberra"))

    def faiss(self, queries: np.ndarray) -> np.ndarray:
        """Every distance, by faiss."""
        return np.asarray(faiss.pairwise_distances(self._without_zeros(queries), self.singles, faiss.METRIC_Canberra))

    def nearest(self, distances: np.ndarray, left_out: list[int]) -> np.ndarray:
        """The least of those distances in each state."""
        distances[:, np.isin(self.objects, left_out)] = np.inf
        return np.asarray(np.minimum.reduceat(distances, self.starts, axis=1))


def transitions(turn: float) -> np.ndarray:
    """Eq. 3, from each viewpoint to each."""
    places = np.arange(VIEWPOINTS) * 360 / VIEWPOINTS
    weights = np.exp(-(((turn - (places - places[:, None]) + 180) % 360 - 180) ** 2) / (2 * SIGMA**2))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _verdict(scores: np.ndarray, path_of: Callable[[int], np.ndarray]) -> np.ndarray:
    """The peers start from an even distribution, which Vantage's scores leave out."""
    return np.concatenate([scores + np.log(VIEWPOINTS), path_of(int(scores.argmax()))])


def viterbi_hmmlearn(logs: np.ndarray, moves: np.ndarray) -> Iterator[np.ndarray]:
    """Takes logarithms by sequence, class, view and viewpoint. It calls hmmlearn's C++ kernel, to skip its checks."""
    start = np.full(VIEWPOINTS, 1 / VIEWPOINTS)
    for sequence in logs:
        scores, paths = zip(*(_hmmc.viterbi(start, moves, frames) for frames in sequence))
        yield _verdict(np.array(scores), paths.__getitem__)


def viterbi_librosa(shares: np.ndarray, moves: np.ndarray) -> Iterator[np.ndarray]:
    """Takes probabilities by sequence, class, viewpoint and view, all in one call."""
    for paths, scores in zip(*viterbi(shares, moves, return_logp=True)):
        yield _verdict(scores.ravel(), paths.__getitem__)
