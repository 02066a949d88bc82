"""Imports seeded random maps, and compares each with the picture that `tmxrasterizer` draws of it.

Usage: drawing.py TANKYARD FOLDER COUNT. The maps stay in FOLDER, each under its seed.
"""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from random_maps import NOSE, ORIGIN, SLOT, SPAWNS, TERRAIN, RandomMap, spawn_map, terrain_map

Pixels = NDArray[np.int16]
# Each quarter of Tiled's picture, by column and row, with the characters that it may be read as.
Expected = dict[tuple[int, int], set[str]]

SYMBOLS: dict[tuple[int, ...], str] = {(*colour, 255): symbol for symbol, colour in TERRAIN.values()}
SYMBOLS[0, 0, 0, 0] = "."
TANKYARD = sys.argv[1]


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def imported(random: RandomMap, path: Path) -> dict[str, Any]:
    info: dict[str, Any] = json.loads(
        run(TANKYARD, "info", "--json", path, "--cell", ["quarter", "tile"][random.side - 1])
    )
    return info


def draw(random: RandomMap, *options: str) -> tuple[Pixels, int, int]:
    """Tiled's picture, and the column and row of the map's origin in it."""
    file = random.path.with_name(f"drawn-{len(options)}.png")
    run("tmxrasterizer", "--no-smoothing", *options, random.path.with_suffix(".tmj"), file)
    pixels = np.array(Image.open(file).convert("RGBA"), np.int16)
    ((top, left),) = np.argwhere((pixels == (*ORIGIN, 255)).all(axis=2))
    pixels[top, left] = 0
    return pixels, int(left), int(top)


def expected_terrain(random: RandomMap) -> Expected:
    """A quarter is what its middle shows. Where an edge runs through the middle, it may be either side."""
    tiles, left, top = draw(random, "--hide-layer", "Shapes", "--hide-layer", "Line")
    # Tiled draws a shape as a tint with an outline, where no tile covers it.
    tint = np.abs(draw(random)[0] - tiles).sum(axis=2) if random.shapes or random.line else None
    width, height = (length // random.side for length in random.cell)
    columns, rows = (range(count * random.side) for count in random.size)
    if random.infinite:
        columns = range(-(left // width), (tiles.shape[1] - left) // width)
        rows = range(-(top // height), (tiles.shape[0] - top) // height)

    expected: Expected = {}
    for column, row in ((column, row) for row in rows for column in columns):
        x, y = left + column * width + width // 2, top + row * height + height // 2
        symbols = {SYMBOLS[tuple(pixel)] for pixel in tiles[y - 1 : y + 1, x - 1 : x + 1].reshape(-1, 4).tolist()}
        if tint is not None and random.shapes and (near := tint[y - 3 : y + 3, x - 3 : x + 3]).any():
            symbols = (symbols if near.min() < near.max() else set()) | {TERRAIN[random.shapes][0]}
        if tint is not None and random.line:
            # A line fills a quarter whose middle it crosses, and may fill one that it only touches.
            across, down = width // 2 + 2, height // 2 + 2
            if tint[y - 1 : y + 1, x - 1 : x + 1].all():
                symbols = {TERRAIN[random.line][0]}
            elif tint[y - down : y + down, x - across : x + across].any():
                symbols.add(TERRAIN[random.line][0])
        expected[column, row] = symbols
    return expected


def differences(expected: Expected, quarters: list[str], left: int, top: int) -> list[tuple[int, int]]:
    """The quarters that are wrong if the imported map's top left is (`left`, `top`). Outside it is grass."""
    found = {(left + x, top + y): symbol for y, row in enumerate(quarters) for x, symbol in enumerate(row)}
    return [at for at, symbols in expected.items() if found.get(at, ".") not in symbols]


def check_terrain(random: RandomMap, quarters: list[str]) -> int:
    """Gives how many quarters that are not grass had only one right reading."""
    expected = expected_terrain(random)
    corners = [(0, 0)]
    if random.infinite:
        # The import is cropped, and must fit the picture somewhere near the first thing that it shows.
        left, top = (min(at[axis] for at, symbols in expected.items() if symbols != {"."}) for axis in (0, 1))
        shifts = sorted(((x, y) for x in range(-12, 3) for y in range(-12, 3)), key=lambda by: abs(by[0]) + abs(by[1]))
        corners = [(left + x, top + y) for x, y in shifts if (left + x) % random.side == (top + y) % random.side == 0]
    fits = any(not differences(expected, quarters, *corner) for corner in corners)
    assert fits, f"{random.path}: wrong quarters {differences(expected, quarters, *corners[0])[:10]}"

    # The comparison must notice a map that is one quarter out.
    sure = sum(len(symbols) == 1 and symbols != {"."} for symbols in expected.values())
    assert random.infinite or sure < 20 or differences(expected, quarters, 1, 0)
    return sure


def check_spawns(random: RandomMap, spawns: list[dict[str, Any]]) -> int:
    """Gives how many spawns there are."""
    pixels, left, top = draw(random)
    slot, expected = SLOT * 32, []
    for x, y in [(column * slot, row * slot) for column in range(3) for row in range(2)]:
        part = pixels[top + y : top + y + slot, left + x : left + x + slot]
        body = np.argwhere(part[:, :, 3] > 0)
        down, across = np.argwhere((part == (*NOSE, 255)).all(axis=2)).mean(axis=0) - body.mean(axis=0)
        facing = ["left", "right"][int(across > 0)] if abs(across) > abs(down) else ["up", "down"][int(down > 0)]
        (kind,) = (kind for kind, colour, _ in SPAWNS if (part == (*colour, 255)).all(axis=2).any())
        row, column = body.min(axis=0).tolist()
        expected.append((kind, (x + column) / 32, (y + row) / 32, facing))
    found = [(spawn["kind"], spawn["x"], spawn["y"], spawn["facing"]) for spawn in spawns]
    assert sorted(found) == sorted(expected), f"{random.path}: {sorted(found)} is not {sorted(expected)}"
    return len(found)


def check(seed: int) -> tuple[int, int]:
    has_spawns = seed % 5 == 0
    random = (spawn_map if has_spawns else terrain_map)(Path(sys.argv[2]) / str(seed), seed)
    info = imported(random, random.path)
    # Tiled writes out all that objects inherit, since `tmxrasterizer` reads no templates. That must change nothing.
    copy = random.path.with_suffix(".tmj")
    run("tiled", "--detach-templates", "--resolve-types-and-properties", "--export-map", "json", random.path, copy)
    assert imported(random, copy) == info, f"{copy} differs from the map that it was saved from"
    return (0, check_spawns(random, info["spawns"])) if has_spawns else (check_terrain(random, info["quarters"]), 0)


def main() -> None:
    count = int(sys.argv[3])
    with ThreadPoolExecutor(2) as pool:
        quarters, spawns = map(sum, zip(*pool.map(check, range(count)), strict=True))
    assert quarters > 100 * count and spawns > count
    print(f"{count} random maps import as Tiled draws them: {quarters} quarters of terrain and {spawns} spawns")


if __name__ == "__main__":
    main()
