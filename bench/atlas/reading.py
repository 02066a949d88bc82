"""Packs many copies of one animated file, so that reading is nearly all the work, with two builds."""

import random
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import sets
from PIL import Image
from timing import TANKYARD

SIDE = 192
COPIES = 60


def chunk(kind: int, fields: bytes) -> bytes:
    return struct.pack("<IH", len(fields) + 6, kind) + fields


def aseprite(frames: list[Image.Image], mode: int, linked: bool) -> bytes:
    """Each frame is drawn over the first one, in the blend mode `mode`."""

    def cel(layer: int, image: Image.Image) -> bytes:
        return chunk(0x2005, struct.pack("<H4xBH7xHH", layer, 255, 2, SIDE, SIDE) + zlib.compress(image.tobytes()))

    layers = [chunk(0x2004, struct.pack("<H8xHB5x", 1, blend, 255)) for blend in (0, mode)]
    link = chunk(0x2005, struct.pack("<H4xBH7xH", 0, 255, 1, 0))
    body = b""
    for index, frame in enumerate(frames):
        chunks = [*([] if index else layers), link if linked and index else cel(0, frames[0]), cel(1, frame)]
        body += struct.pack("<IHHH6x", 16 + sum(map(len, chunks)), 0xF1FA, len(chunks), 100) + b"".join(chunks)
    return struct.pack("<I5HI", 128 + len(body), 0xA5E0, len(frames), SIDE, SIDE, 32, 1).ljust(128, b"\0") + body


def saved(frames: list[Image.Image], kind: str, **options: int) -> bytes:
    file = BytesIO()
    frames[0].save(file, kind, save_all=True, append_images=frames[1:], **options)
    return file.getvalue()


def files() -> Iterator[tuple[str, bytes]]:
    rng = random.Random(1)
    for art, draw in [("flat", sets.pixel_art), ("painted", sets.painted)]:
        frames = [draw(rng).resize((SIDE, SIDE), Image.Resampling.NEAREST) for _ in range(8)]
        yield f"{art}.aseprite", aseprite(frames, 0, False)
        yield f"{art}-linked.aseprite", aseprite(frames, 0, True)
        yield f"{art}-overlay.aseprite", aseprite(frames, 3, False)
        yield f"{art}.apng", saved(frames, "PNG")
        yield f"{art}-blended.apng", saved(frames, "PNG", blend=1)
        yield f"{art}-lossless.webp", saved(frames, "WEBP", lossless=True)
        yield f"{art}-lossy.webp", saved(frames, "WEBP")
        yield f"{art}-still.webp", saved(frames[:1], "WEBP")
        yield f"{art}.gif", saved(frames, "GIF")


def cpu_seconds(program: str, folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([program, "atlas", folder, "-o", folder / "out"], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    print("| file | this build | the other | ratio |\n|---|---|---|---|")
    for name, content in files():
        with tempfile.TemporaryDirectory() as scratch:
            for copy in range(COPIES):
                Path(scratch, f"{copy}-{name}").write_bytes(content)
            rounds = [[cpu_seconds(program, Path(scratch)) for program in (TANKYARD, sys.argv[1])] for _ in range(3)]
        own, other = (min(column) for column in zip(*rounds, strict=True))
        print(f"| {name} | {own:.3f} s | {other:.3f} s | {own / other:.2f} |", flush=True)


if __name__ == "__main__":
    main()
