"""The rows of the table: their inputs, and how the outputs must agree. Inputs are chosen by rank in size or by a seed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import peers
import trimesh
from peers import LENGTH, SIDE, VIEWPOINTS
from sides import Pieces, Program, Timing, Vantage, measure, measure_peer

LIBRARIES = [Path(f"static/modelnet10-{split}.vlib").resolve() for split in ("train", "test")]
CLASSES = 10
TURN = 50.0
MOVES = peers.transitions(TURN)


@dataclass
class Result:
    """One line of the table."""

    case: str
    peer: str
    seconds: float
    ours: Timing
    difference: float


Difference = Callable[[np.ndarray, np.ndarray], float]


def largest_difference(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The largest difference, relative to values over 1."""
    return float(np.max(np.abs(ours - theirs) / np.maximum(np.abs(ours), 1)))


def relative_sum(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The summed differences, relative to the summed magnitudes."""
    return float(np.abs(ours - theirs).sum() / np.abs(ours).sum())


def agreed(case: str, difference: float, limit: float) -> float:
    """Ends the benchmark if two sides have not done the same work."""
    if not difference <= limit:
        raise AssertionError(f"{case}: the outputs differ by {difference:.2g}, and the limit is {limit}")
    return difference


def contest(case: str, ours: Timing, rivals: Mapping[str, Pieces], differ: Difference, limit: float) -> Result:
    """Times and checks every peer, and keeps the fastest."""
    results = []
    for peer, pieces in rivals.items():
        seconds, output = measure_peer(pieces)
        results.append(Result(case, peer, seconds, ours, agreed(f"{case}, {peer}", differ(ours.output, output), limit)))
    return min(results, key=lambda result: result.seconds)


def by_size(folder: Path, count: int) -> list[Path]:
    """The mesh in the middle of each of `count` equal parts of a folder's meshes, from the smallest to the largest."""
    paths = sorted(folder.glob("*/*/*.off"), key=lambda path: (path.stat().st_size, path))
    return [paths[(2 * part + 1) * len(paths) // (2 * count)] for part in range(count)]


def small_and_large(data: Path) -> Iterator[tuple[str, peers.Mesh]]:
    """The median mesh of ModelNet10, and that at the 99.9th percentile. Both are scaled to have decimals."""
    for path in by_size(data / "ModelNet10", 1) + by_size(data / "ModelNet10", 500)[-1:]:
        vertices, triangles = peers.read_open3d(path)
        yield f"{len(triangles):,} triangles", (vertices / 137.0, triangles.copy())


def write(vantage: Vantage, mesh: peers.Mesh, kind: str, **options: object) -> Path:
    """Saves a mesh as trimesh does."""
    path = vantage.folder / f"mesh.{kind}"
    trimesh.Trimesh(*mesh, process=False).export(path, **options)
    return path


def read(vantage: Vantage, data: Path) -> Iterator[Result]:
    """From a file's bytes to vertices and triangles."""

    def ends(reader: Callable[[], peers.Mesh]) -> Iterator[np.ndarray]:
        vertices, triangles = reader()
        yield np.append(len(triangles), vertices[triangles[[0, -1]]])

    formats: dict[str, tuple[str, dict[str, object]]] = {
        "OFF": ("off", {"digits": 6}),
        "OBJ": ("obj", {"digits": 6}),
        "text PLY": ("ply", {"encoding": "ascii"}),
        "binary PLY": ("ply", {}),
        "text STL": ("stl", {"file_type": "stl_ascii"}),
        "binary STL": ("stl", {}),
    }
    for size, mesh in small_and_large(data):
        for name, (kind, options) in formats.items():
            path = write(vantage, mesh, kind, **options)
            readers: dict[str, Callable[[], peers.Mesh]] = {
                "Open3D": partial(peers.read_open3d, path),
                "Open3D, tensors": partial(peers.read_open3d_tensor, path),
                "trimesh": partial(peers.read_trimesh, path.read_bytes(), kind),
            }
            rivals = {peer: partial(ends, reader) for peer, reader in readers.items()}
            yield contest(f"{name}, {size}", vantage.time([path], name="read"), rivals, largest_difference, 1e-5)


def depth(vantage: Vantage, data: Path) -> Iterator[Result]:
    """From vertices and triangles to 20 frames. The difference is the share of the object's pixels that disagree."""

    def differ(ours: np.ndarray, theirs: np.ndarray) -> float:
        return float(np.sum(np.abs(ours - np.nan_to_num(theirs, posinf=0)) > 1e-3) / np.count_nonzero(ours))

    rays = peers.kinect_rays()
    for size, mesh in small_and_large(data):
        ours = vantage.time([write(vantage, mesh, "off")], name="depth")
        yield contest(size, ours, {"Open3D": partial(peers.depth_views, mesh, rays)}, differ, 1e-3)


def wavelet(vantage: Vantage, data: Path) -> Iterator[Result]:
    """From windows to descriptors. OpenCV's bilateral filter is round, with 13 of our 25 taps."""
    for meshes, views in ((1, 1), (10, VIEWPOINTS)):
        files = by_size(data / "ModelNet10", meshes)
        windows = vantage.compute(files, name="windows", views=views).reshape(-1, 3 + SIDE * SIDE)
        batches = sorted({min(batch, len(windows)) for batch in (1, 4, 20)})
        rivals = {f"the three, {batch} at a time": partial(peers.wavelet_moments, windows, batch) for batch in batches}
        ours = vantage.time(files, name="wavelet", views=views)
        yield contest(f"{len(windows)} at {SIDE}×{SIDE}", ours, rivals, relative_sum, 0.03)


def shipped_views(vantage: Vantage) -> tuple[np.ndarray, np.ndarray]:
    """Each shipped object's class, and its descriptors."""
    table = vantage.compute(LIBRARIES, name="library").reshape(-1, 1 + VIEWPOINTS * LENGTH)
    return table[:, 0].astype(int), table[:, 1:].reshape(-1, VIEWPOINTS, LENGTH)


def searches(gallery: peers.Gallery, queries: np.ndarray, left_out: list[int], together: int) -> dict[str, Pieces]:
    """Each peer's search."""
    batches = np.split(queries, range(together, len(queries), together))
    return {
        "SciPy": lambda: (gallery.nearest(gallery.scipy(batch), left_out) for batch in batches),
        "faiss": lambda: (gallery.nearest(gallery.faiss(batch), left_out) for batch in batches),
    }


def search(vantage: Vantage, _: Path) -> Iterator[Result]:
    """From descriptors to each state's least distance."""
    classes, views = shipped_views(vantage)
    gallery, random = peers.Gallery(classes, views), np.random.default_rng(0)
    objects, places = (random.integers(limit, size=VIEWPOINTS).tolist() for limit in (len(classes), VIEWPOINTS))
    for together, how in ((1, "one by one"), (VIEWPOINTS, "together")):
        ours = vantage.time(LIBRARIES, name="search", queries=list(zip(objects, places)), together=together)
        rivals = searches(gallery, views[objects, places], objects, together)
        yield contest(f"{len(objects)} against {len(gallery.objects):,}, {how}", ours, rivals, relative_sum, 1e-3)


def viterbi(vantage: Vantage, _: Path) -> Iterator[Result]:
    """From likelihoods to each class's score and the best path."""
    path = vantage.folder / "weights"
    for sequences, views in ((1, 6), (1000, 6), (10, 200)):
        weights = np.random.default_rng(0).lognormal(size=(sequences, views, CLASSES, VIEWPOINTS)).astype(np.float32)
        weights.tofile(path)
        shares = (weights / weights.sum(axis=(2, 3), keepdims=True)).astype(float)
        rivals = {
            "hmmlearn": partial(peers.viterbi_hmmlearn, np.log(shares.transpose(0, 2, 1, 3).copy()), MOVES),
            "librosa": partial(peers.viterbi_librosa, shares.transpose(0, 2, 3, 1).copy(), MOVES),
        }
        ours = vantage.time([path], name="viterbi", classes=CLASSES, views=views, turn=TURN)
        yield contest(f"{sequences:,} of {views} views", ours, rivals, relative_sum, 1e-3)


def clouds(vantage: Vantage, data: Path) -> Iterator[Result]:
    """From a cloud with normals and triangles to its descriptor. The two sides' ESFs draw different triangles."""
    files, radius = by_size(data / "ModelNet10", 1), 0.5
    for stride in (4, 1):
        cloud = vantage.compute(files, name="cloud", stride=stride)
        count = int(cloud[0])
        points, corners = cloud[1:][: 6 * count], cloud[1 + 6 * count :].astype(int)
        keypoints = np.linspace(0, count - 1, 16).astype(int).tolist()
        numbers = [count, len(corners) // 3, len(keypoints), radius, *points, *corners, *keypoints]
        pcl = Program("vantage-pcl")
        pcl.ask(" ".join(map(str, numbers)) + " vfh 1")
        for name, limit in (("ESF", 0.1), ("VFH", 0.01), ("RoPS", 0.01)):
            case, model = f"{name}, {count:,} points", name.lower()
            ours = vantage.time(
                files, name="histograms", model=model, stride=stride, keypoints=keypoints, radius=radius
            )

            def ask(times: int = 1, model: str = model, pcl: Program = pcl) -> str:
                return pcl.ask(f"{model} {times}")

            seconds, line = measure(pcl.child.pid, ask, ask)
            outputs = (output / np.abs(output).sum() for output in (ours.output, np.array(line.split(), float)))
            yield Result(case, "PCL", seconds, ours, agreed(case, relative_sum(*outputs), limit))


def study(vantage: Vantage, data: Path) -> Iterator[Result]:
    """From OFF files to Table 2. The peers do each stage for a sample, and their seconds are scaled up.

    They are spared four of the six schemes and the bootstrap. The difference is that of the sample's descriptors.
    """
    folder, (classes, views) = data / "ModelNet10", shipped_views(vantage)
    for step in (16, 1):
        files = sorted(folder.glob("*/*/*.off"))[::step]
        sample = sorted(files, key=lambda path: path.stat().st_size)[len(files) // 40 :: len(files) // 20]

        def describe(sample: list[Path] = sample) -> Iterator[np.ndarray]:
            for path in sample:
                yield from peers.wavelet_moments(peers.windows(peers.read_open3d(path)), 4)

        describing, descriptors = measure_peer(describe)
        difference = relative_sum(vantage.compute(sample, name="wavelet", views=VIEWPOINTS), descriptors)

        gallery, queries = peers.Gallery(classes[::step], views[::step]), descriptors.reshape(-1, LENGTH)[::21]
        timings = map(measure_peer, searches(gallery, queries, [0], VIEWPOINTS).values())
        matching, distances = min(timings, key=lambda timing: timing[0])

        # Four runs of 1 to 6 views, under HMM-dep and HMM-indep.
        logs = -np.log(distances.reshape(-1, CLASSES, VIEWPOINTS) + 0.02).transpose(1, 0, 2)
        walks = [np.array([logs[:, :count]] * 4 * 2, float) for count in range(1, 7)]

        def fuse(walks: list[np.ndarray] = walks) -> Iterator[np.ndarray]:
            for batch in walks:
                yield from peers.viterbi_hmmlearn(batch, MOVES)

        each = describing / len(sample) + matching / len(queries) * VIEWPOINTS + measure_peer(fuse)[0]
        case, ours = f"{len(files):,} meshes", vantage.time(files, name="study", folder=f"{folder}/")
        yield Result(case, f"scaled from {len(sample)}", each * len(files), ours, agreed(case, difference, 0.03))
