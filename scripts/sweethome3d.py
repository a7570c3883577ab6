"""Lays out Sweet Home 3D's furniture as class/mesh, for `vantage study recognition --others`.

    python3 scripts/sweethome3d.py /usr/share/sweethome3d/furniture DATA/sweethome3d

Debian's package sweethome3d-furniture holds the catalogues. The pieces are model-labelled: the patterns below were
written by a language model from the catalogues' English names alone, before any piece was classified.
"""

import re
import sys
import zipfile
from pathlib import Path

# The first pattern that matches the whole name decides. None leaves out what fits no class, or two.
CLASSES: list[tuple[str, str | None]] = [
    (r"(pool|football|changing|dressing) table|(deck|beach|baby high) chair|wheelchair", None),
    (r"(bunk|mezzanine|baby) bed|opened convertible sofa.*", None),
    (r"bedside table", "night_stand"),
    (r".*desk( table)?", "desk"),
    (r"(.* )?table( with tablecloth| on trestles)?", "table"),
    (r".*chair( with cushion)?", "chair"),
    (r".*(sofa|couch).*", "sofa"),
    (r"(.* )?bed", "bed"),
    (r"(.* )?bath(tub)?", "bathtub"),
    (r"toilets unit", "toilet"),
    (r"dresser with drawers|drawers cabinet", "dresser"),
]


def class_of(name: str) -> str | None:
    return next((label for pattern, label in CLASSES if re.fullmatch(pattern, name, re.IGNORECASE)), None)


def unpack(catalogue: Path, target: Path) -> None:
    with zipfile.ZipFile(catalogue) as archive:
        text = archive.read("PluginFurnitureCatalog.properties").decode("latin-1")
        entries = dict(re.findall(r"^(\w+#\d+)=(.*?)\s*$", text, re.MULTILINE))
        for key, name in entries.items():
            if key.startswith("name#") and (label := class_of(name)):
                model = entries[key.replace("name", "model")].lstrip("/")
                file = target / label / f"{catalogue.stem}-{Path(model).name}"
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(archive.read(model))


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.sh3f")):
        unpack(path, Path(sys.argv[2]))
