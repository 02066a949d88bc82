"""Sprite sets drawn from fixed seeds, unlike the flat and tightly cropped public ones."""

import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def shapes(rng: random.Random, size: tuple[int, int], colours: list[tuple[int, ...]]) -> Image.Image:
    image = Image.new("RGBA", size)
    draw = ImageDraw.Draw(image)
    draw.ellipse((0, 0, size[0] - 1, size[1] - 1), rng.choice(colours))
    for _ in range(6):
        draw.polygon([(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(3)], rng.choice(colours))
    return image


def colours(rng: random.Random, count: int) -> list[tuple[int, ...]]:
    return [(*rng.randbytes(3), 255) for _ in range(count)]


def sparse(rng: random.Random) -> Image.Image:
    """A small shape with smooth edges on a mostly empty canvas."""
    width, height = rng.randint(8, 110), rng.randint(8, 110)
    figure = shapes(rng, (width * 2, height * 2), colours(rng, 4)).reduce(2)
    canvas = Image.new("RGBA", (256, 256))
    canvas.paste(figure, (rng.randint(0, 256 - width), rng.randint(0, 256 - height)))
    return canvas


def painted(rng: random.Random) -> Image.Image:
    """Soft blends with grain, so that hardly any two pixels are alike."""
    size = rng.randint(24, 260), rng.randint(24, 260)
    soft = np.array(shapes(rng, size, colours(rng, 7)).filter(ImageFilter.GaussianBlur(3)), np.float64)
    soft[..., :3] += np.random.default_rng(rng.getrandbits(32)).normal(0, 2.5, (size[1], size[0], 3))
    return Image.fromarray(soft.clip(0, 255).astype(np.uint8))


def pixel_art(rng: random.Random) -> Image.Image:
    """Hard edges and one palette of 32 colours."""
    return shapes(rng, (rng.randint(6, 64), rng.randint(6, 64)), colours(random.Random(0), 32))


SETS: dict[str, tuple[int, Callable[[random.Random], Image.Image]]] = {
    "pixels": (1500, pixel_art),
    "painted": (400, painted),
    "sparse": (5000, sparse),
}


def make(name: str, parent: Path, seed: int) -> Path:
    """The set's folder, drawn on first use. Every eight files are one animation."""
    folder, (count, draw) = parent / f"{name}-{seed}", SETS[name]
    if not folder.exists():
        draft, rng = parent / "draft", random.Random(f"{name} {seed}")
        draft.mkdir(parents=True, exist_ok=True)
        for index in range(count):
            draw(rng).save(draft / f"s{index // 8}_{index % 8}.png")
        draft.rename(folder)
    return folder
