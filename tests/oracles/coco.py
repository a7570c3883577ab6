"""Writes tests/fixtures/coco.json: random detections, and each class's AP at IoU 0.5 from pycocotools."""

import json
import random
from pathlib import Path
from typing import Any

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

CLASSES = 5
# With 20 scenes a class, recall lands exactly on the thresholds, where rounding decides.
SCENES = 100
KEYS = ("x", "y", "width", "height")


def scene(index: int, draw: random.Random) -> dict[str, Any]:
    """A part, with doubled, misplaced and mislabelled boxes and tied scores. The last class is never detected."""
    label = index % CLASSES
    box = [draw.randint(0, 60), draw.randint(0, 60), draw.randint(20, 60), draw.randint(20, 60)]
    detections: list[dict[str, Any]] = []
    for _ in range(draw.randint(0, 4)):
        guess = label if draw.random() < 0.7 else draw.randrange(CLASSES)
        bounds = dict(zip(KEYS, (value + draw.randint(-9, 9) for value in box), strict=True))
        if guess < CLASSES - 1:
            detections.append({"class": guess, "score": draw.randint(1, 64) / 64, "bounds": bounds})
    detections.sort(key=lambda found: -found["score"])
    return {"truth": {"class": label, "bounds": dict(zip(KEYS, box, strict=True))}, "detections": detections}


def annotation(image: int, item: dict[str, Any]) -> dict[str, Any]:
    """A box as COCO has it."""
    box = [item["bounds"][key] for key in KEYS]
    return {"image_id": image, "category_id": item["class"], "bbox": box, "area": box[2] * box[3], "iscrowd": 0}


def main() -> None:
    """Writes the fixture."""
    draw = random.Random(1)
    scenes = [scene(index, draw) for index in range(SCENES)]
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": index} for index in range(SCENES)],
        "categories": [{"id": index} for index in range(CLASSES)],
        "annotations": [annotation(index, one["truth"]) | {"id": index + 1} for index, one in enumerate(scenes)],
    }
    truth.createIndex()
    found = [
        annotation(index, item) | {"score": item["score"]}
        for index, one in enumerate(scenes)
        for item in one["detections"]
    ]
    evaluation = COCOeval(truth, truth.loadRes(found), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    # The axes are IoU threshold, recall, class, area range and the most detections a scene.
    precisions = evaluation.eval["precision"][0, :, :, 0, -1].mean(axis=0).tolist()
    fixture = json.dumps({"scenes": scenes, "average_precisions": precisions}, separators=(",", ":"))
    (Path(__file__).parents[1] / "fixtures" / "coco.json").write_text(fixture + "\n")


if __name__ == "__main__":
    main()
