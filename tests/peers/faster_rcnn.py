"""Trains torchvision's Faster R-CNN, the OLIVE paper's detector, on Vantage's COCO exports and scores it.

Every training set gets the same steps from the same start. docs/olive-study.md has the set-up and the results.
"""

import argparse
import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import torch
from huggingface_hub import hf_hub_download
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from safetensors.torch import load_file
from torchvision.io import decode_png
from torchvision.models import resnet18
from torchvision.models.detection import FasterRCNN
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor, TwoMLPHead
from torchvision.models.detection.rpn import AnchorGenerator
from torchvision.ops import FrozenBatchNorm2d, MultiScaleRoIAlign

BACKBONE = "timm/resnet18.a1_in1k"
BATCH = 4
RATE = 5e-4
CHANNELS = 64
HIDDEN = 256


class Scenes:
    """One zip that `vantage study olive --coco` wrote. Each image has one box."""

    def __init__(self, path: Path) -> None:
        with ZipFile(path) as archive:
            self.index = json.loads(archive.read("annotations.json"))
            files = [archive.read(f"images/{image['file_name']}") for image in self.index["images"]]
        self.images = [decode_png(torch.frombuffer(bytearray(file), dtype=torch.uint8)) for file in files]

    def target(self, place: int) -> dict[str, torch.Tensor]:
        """An image's box and class, as torchvision takes them."""
        annotation = self.index["annotations"][place]
        x, y, width, height = annotation["bbox"]
        return {
            "boxes": torch.tensor([[x, y, x + width, y + height]]),
            "labels": torch.tensor([annotation["category_id"]]),
        }


def detector(classes: int, side: int) -> FasterRCNN:
    """Faster R-CNN on the first three stages of a ResNet-18, with heads cut down to suit small images."""
    resnet = resnet18(norm_layer=FrozenBatchNorm2d)
    resnet.load_state_dict(load_file(hf_hub_download(BACKBONE, "model.safetensors")))
    resnet.conv1.requires_grad_(False)
    resnet.layer1.requires_grad_(False)
    return FasterRCNN(
        BackboneWithFPN(resnet, {"layer2": "0", "layer3": "1"}, [128, 256], CHANNELS),
        min_size=side,
        max_size=side,
        rpn_anchor_generator=AnchorGenerator(((24, 36), (48, 64), (80, 100)), ((0.5, 1.0, 2.0),) * 3),
        rpn_pre_nms_top_n_train=100,
        rpn_post_nms_top_n_train=48,
        rpn_pre_nms_top_n_test=100,
        rpn_post_nms_top_n_test=20,
        rpn_batch_size_per_image=64,
        box_roi_pool=MultiScaleRoIAlign(["0"], output_size=7, sampling_ratio=1),
        box_head=TwoMLPHead(CHANNELS * 7 * 7, HIDDEN),
        box_predictor=FastRCNNPredictor(HIDDEN, classes + 1),
        box_batch_size_per_image=24,
        box_positive_fraction=0.5,
        box_score_thresh=0.005,
        box_detections_per_img=30,
    ).to(memory_format=torch.channels_last)


def train(model: FasterRCNN, scenes: Scenes, steps: int) -> list[float]:
    """Returns the mean loss in each fifth of the training, which shows whether it had stopped falling."""
    optimiser = torch.optim.AdamW([weights for weights in model.parameters() if weights.requires_grad], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.1, anneal_strategy="linear")
    epochs = steps * BATCH // len(scenes.images) + 1
    order = torch.cat([torch.randperm(len(scenes.images)) for _ in range(epochs)])
    losses = []
    model.train()
    for batch in order.split(BATCH)[:steps]:
        terms = model([scenes.images[place] / 255 for place in batch], [scenes.target(place) for place in batch])
        loss = torch.stack(list(terms.values())).sum()
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    return [round(fifth.mean().item(), 3) for fifth in torch.tensor(losses).chunk(5)]


def average_precisions(model: FasterRCNN, queries: Scenes) -> torch.Tensor:
    """Each class's AP at IoU 0.5, from pycocotools."""
    model.eval()
    found: list[dict[str, Any]] = []
    for first in range(0, len(queries.images), 8):
        answers = model([image / 255 for image in queries.images[first : first + 8]])
        for image, answer in zip(queries.index["images"][first:], answers, strict=False):
            columns = (answer[key].tolist() for key in ("boxes", "labels", "scores"))
            for (left, top, right, bottom), label, score in zip(*columns, strict=True):
                box = [left, top, right - left, bottom - top]
                found.append({"image_id": image["id"], "category_id": label, "bbox": box, "score": score})
    if not found:
        return torch.zeros(len(queries.index["categories"]))
    with redirect_stdout(sys.stderr):
        truth = COCO()
        truth.dataset = queries.index
        truth.createIndex()
        evaluation = COCOeval(truth, truth.loadRes(found), "bbox")
        evaluation.params.iouThrs = evaluation.params.iouThrs[:1]
        evaluation.params.areaRng = evaluation.params.areaRng[:1]
        evaluation.evaluate()
        evaluation.accumulate()
    return torch.from_numpy(evaluation.eval["precision"][0, :, :, 0, -1].mean(axis=0))


def main() -> None:
    """Prints the results as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path, help="queries.zip")
    parser.add_argument("training", type=Path, nargs="+", help="a zip for each planner")
    parser.add_argument("--steps", type=int, default=1350, help=f"steps of {BATCH} images (default: %(default)s)")
    arguments = parser.parse_args()

    queries = Scenes(arguments.queries)
    results = []
    for path in arguments.training:
        torch.manual_seed(0)
        start = time.process_time()
        model = detector(len(queries.index["categories"]), queries.index["images"][0]["width"])
        losses = train(model, Scenes(path), arguments.steps)
        with torch.inference_mode():
            precisions = average_precisions(model, queries)
        scores = {"map": round(precisions.mean().item(), 4), "std": round(precisions.std().nan_to_num().item(), 4)}
        results.append({"set": path.stem, **scores, "losses": losses, "seconds": round(time.process_time() - start)})
        print(results[-1], file=sys.stderr)
    settings = {"backbone": BACKBONE, "torch": torch.__version__, "steps": arguments.steps, "batch": BATCH}
    print(json.dumps({"version": 1, **settings, "results": results}, indent=1))


if __name__ == "__main__":
    main()
