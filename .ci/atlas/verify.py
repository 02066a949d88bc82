"""Rebuilds every sprite from an atlas and compares it with its source.

It shares no code with the packer: Pillow decodes the pictures, and the frame table is read as
TexturePacker describes it. Colours under zero alpha are invisible and are not compared.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
Entries = dict[str, Any]


def pixels(path: Path) -> Pixels:
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def pages(folder: Path) -> Iterator[tuple[Path, Entries]]:
    """Each page's picture and its frames by key, from either kind of JSON."""
    for file in sorted(folder.glob("*.json")):
        table = json.loads(file.read_text())
        if "textures" in table:
            for texture in table["textures"]:
                yield folder / texture["image"], {frame["filename"]: frame for frame in texture["frames"]}
        else:
            yield folder / table["meta"]["image"], table["frames"]


def box(entry: Entries) -> tuple[int, int, int, int]:
    """The left, top, width and height that a frame takes on its page."""
    x, y, w, h = (entry["frame"][name] for name in "xywh")
    return (x, y, h, w) if entry["rotated"] else (x, y, w, h)


def occupancy(folder: Path) -> float:
    """The pixels of distinct frames over the pixels of the pages."""
    used = total = 0
    for path, entries in pages(folder):
        with Image.open(path) as image:
            total += image.width * image.height
        used += sum(w * h for _, _, w, h in {box(entry) for entry in entries.values()})
    return used / total


def rebuild(page: Pixels, entry: Entries) -> Pixels:
    x, y, w, h = box(entry)
    part = np.rot90(page[y : y + h, x : x + w], 1 if entry["rotated"] else 0)
    canvas = np.zeros((entry["sourceSize"]["h"], entry["sourceSize"]["w"], 4), np.uint8)
    left, top = entry["spriteSourceSize"]["x"], entry["spriteSourceSize"]["y"]
    canvas[top : top + part.shape[0], left : left + part.shape[1]] = part
    return canvas


def same(got: Pixels, wanted: Pixels, tolerance: int) -> bool:
    if got.shape != wanted.shape:
        return False
    difference = np.maximum(got, wanted) - np.minimum(got, wanted)
    difference[..., :3] *= wanted[..., 3:] > 0
    return int(difference.max()) <= tolerance


def margin_faults(page: Pixels, entries: Entries, padding: int, extrude: int) -> Iterator[str]:
    taken = np.zeros((page.shape[0] + padding, page.shape[1] + padding), bool)
    drawn = np.zeros(page.shape[:2], bool)
    for (x, y, w, h), key in {box(entry): key for key, entry in entries.items()}.items():
        left, top, right, bottom = x - extrude, y - extrude, x + w + extrude, y + h + extrude
        edged = np.pad(page[y : y + h, x : x + w], ((extrude, extrude), (extrude, extrude), (0, 0)), "edge")
        if min(left, top) < 0 or not np.array_equal(page[top:bottom, left:right], edged):
            yield f"{key}: its edge is not extruded by {extrude}"
        if taken[top : bottom + padding, left : right + padding].any():
            yield f"{key}: a neighbour is nearer than {padding}"
        taken[top : bottom + padding, left : right + padding] = True
        drawn[top:bottom, left:right] = True
    if page[..., 3][~drawn].any():
        yield "a page has visible pixels outside its frames"


@dataclass
class Expected:
    """A folder of PNGs that an atlas must give back, and the settings that it was packed with."""

    folder: Path
    padding: int = 2
    extrude: int = 1
    tolerance: int = 0

    def source(self, key: str) -> Path:
        """Frame 0 of an animated file `a` is `a_01.png`, and an Aseprite file of one frame may be `a.png`."""
        file, _, frame = key.partition("#")
        if not frame and not file.endswith(".aseprite"):
            return self.folder / key
        name = Path(file).with_suffix("")
        numbered = self.folder / f"{name}_{int(frame or 0) + 1:02}.png"
        return numbered if frame or numbered.exists() else self.folder / f"{name}.png"

    def faults(self, atlas: Path) -> Iterator[str]:
        waiting = set(self.folder.rglob("*.png"))
        if not waiting:
            yield f"{self.folder} holds no PNG"
        for path, entries in pages(atlas):
            page = pixels(path)
            yield from margin_faults(page, entries, self.padding, self.extrude)
            for key, entry in entries.items():
                source = self.source(key)
                if ".aseprite#" in key and not source.exists():
                    continue  # Some samples come with a render of their first frame only.
                if source not in waiting:
                    yield f"{key}: it has no source, or is packed twice"
                elif not same(rebuild(page, entry), pixels(source), self.tolerance):
                    yield f"{key}: its pixels differ from {source}"
                waiting.discard(source)
        yield from (f"{source}: it is not in the atlas" for source in sorted(waiting))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("atlas", type=Path)
    parser.add_argument("--padding", type=int, default=2)
    parser.add_argument("--extrude", type=int, default=1)
    parser.add_argument("--tolerance", type=int, default=0)
    args = parser.parse_args()
    faults = list(Expected(args.sources, args.padding, args.extrude, args.tolerance).faults(args.atlas))
    if faults:
        sys.exit("\n".join(faults[:20]))
    print(f"all {len(list(args.sources.rglob('*.png')))} pictures of {args.sources} match")


if __name__ == "__main__":
    main()
