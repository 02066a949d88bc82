"""Writes seeded random APNG and WebP files, and each one's right frames for `verify.py`.

Usage: animations.py FILES FRAMES. Pillow's encoders crop, blend and dispose of frames as they see fit.
The right frames are those that Pillow and libwebp read back.
"""

import io
import random
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageSequence


def scenes(rng: random.Random, alphas: list[int]) -> list[Image.Image]:
    """Frames that each differ from the one before by a few rectangles."""
    size = rng.randint(9, 40), rng.randint(9, 40)
    canvas, frames = Image.new("RGBA", size), []
    for index in range(rng.randint(2, 6)):
        for _ in range(rng.randint(1, 3)):
            left, top = rng.randrange(size[0]), rng.randrange(size[1])
            box = left, top, rng.randint(left, size[0]), rng.randint(top, size[1])
            ImageDraw.Draw(canvas).rectangle(box, (*rng.randbytes(3), rng.choice(alphas)))
        # An encoder would merge two frames that are alike.
        canvas.putpixel((4, 4), (index * 50, 0, 0, 255))
        frames.append(canvas.copy())
    return frames


def read_back(file: bytes) -> list[Image.Image]:
    with Image.open(io.BytesIO(file)) as image:
        return [frame.convert("RGBA") for frame in ImageSequence.Iterator(image)]


def apng(rng: random.Random, path: Path) -> list[Image.Image]:
    frames = scenes(rng, [0, 90, 255])
    if rng.random() < 0.3:
        # Pillow would read these frames over the still picture, which the specification forbids.
        Image.new("RGBA", frames[0].size, "pink").save(path, save_all=True, append_images=frames, default_image=True)
        return frames
    frames[0].save(path, save_all=True, append_images=frames[1:], disposal=[rng.randrange(3) for _ in frames])
    return read_back(path.read_bytes())


def webp(rng: random.Random, path: Path) -> list[Image.Image]:
    first, *rest = scenes(rng, rng.choice([[255], [0, 255], [0, 90, 255]]))
    options = {name: rng.random() < 0.5 for name in ["lossless", "allow_mixed", "minimize_size"]}
    first.save(path, "WEBP", save_all=True, append_images=rest, background=(9, 9, 9, 255), **options)
    # Pillow drops libwebp's alpha channel unless the header has this flag.
    flagged = bytearray(path.read_bytes())
    flagged[20] |= 0x10
    return read_back(bytes(flagged))


def main() -> None:
    files, right = (Path(argument) for argument in sys.argv[1:])
    files.mkdir()
    right.mkdir()
    for seed in range(100):
        for name, write in [(f"{seed}a.apng", apng), (f"{seed}w.webp", webp)]:
            for number, frame in enumerate(write(random.Random(name), files / name), 1):
                frame.save(right / f"{Path(name).stem}_{number:02}.png")


if __name__ == "__main__":
    main()
