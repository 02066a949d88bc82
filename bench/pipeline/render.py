"""`tankyard render` beside Tiled's tmxrasterizer, both drawing the same TMX file of random tiles."""

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from timing import TANKYARD, Command, best
from verify import pixels


def compare(side: int, rounds: int, folder: Path) -> None:
    rng = random.Random(side)
    rows = ["".join(rng.choices(".#@~%-", [8, 4, 1, 1, 1, 1], k=side)) for _ in range(side)]
    ron, tmx, theirs, ours = (folder / name for name in ["a.ron", "a.tmx", "tmxrasterizer.png", "tankyard.png"])
    ron.write_text(f"Map(format: 1, tiles: {json.dumps(rows)})")
    subprocess.run([TANKYARD, "convert", ron, tmx], check=True, capture_output=True)
    peer: Command = ["tmxrasterizer", tmx, theirs]
    costs = best([(peer, theirs), ([TANKYARD, "render", tmx, "-o", ours], ours)], rounds)
    for out, cost in zip([theirs, ours], costs, strict=True):
        print(
            f"| {side}x{side} | {out.stem} | {cost.seconds:.3f} s | {costs[0].seconds / cost.seconds:.1f}x "
            f"| {cost.megabytes:.0f} MB | {out.stat().st_size / 1000:,.0f} kB |"
        )
    assert np.array_equal(pixels(theirs), pixels(ours)), "the pictures differ"


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    print("| map | program | time | speed | peak memory | PNG |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        compare(16, 20, Path(scratch))
        compare(256, 3, Path(scratch))
