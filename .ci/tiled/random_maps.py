"""Seeded random Tiled maps whose tiles are flat colours, so that a picture of one can be read back."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

from PIL import Image

Colour = tuple[int, int, int]
T = TypeVar("T")

# Each terrain's character in `tankyard info`, and its colour.
TERRAIN: dict[str, tuple[str, Colour]] = {
    "grass": (".", (0, 120, 0)),
    "ice": ("-", (120, 200, 200)),
    "brick": ("#", (160, 80, 0)),
    "water": ("~", (0, 80, 200)),
    "steel": ("@", (120, 120, 120)),
    "forest": ("%", (0, 200, 80)),
}
# Each spawn tile's class, its colour, and the side that its nose is on.
SPAWNS: list[tuple[str, Colour, str]] = [("player", (255, 255, 0), "up"), ("enemy", (0, 255, 255), "right")]
NOSE: Colour = (255, 255, 255)
# One pixel of this colour shows where the map's origin is in Tiled's picture.
ORIGIN: Colour = (1, 2, 3)
# Spawns are this many tiles apart.
SLOT = 6
ALIGNMENTS = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
]


@dataclass
class RandomMap:
    path: Path
    # A cell's size in pixels and in quarters, and the map's size in cells.
    cell: tuple[int, int]
    side: int
    size: tuple[int, int]
    infinite: bool = False
    # What the shapes in the layer `Shapes` are made of, if there is one.
    shapes: str | None = None
    # What the polyline in the topmost layer `Line` is made of, if there is one.
    line: str | None = None


def element(name: str, content: str = "", /, **attributes: object) -> str:
    listed = "".join(f' {key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<{name}{listed}>{content}</{name}>\n"


def properties(name: str, value: str) -> str:
    return element("properties", element("property", name=name, value=value))


class Writer:
    """Writes one map, with its tilesets, templates and pictures, to a folder of its own."""

    def __init__(self, folder: Path, seed: int) -> None:
        folder.mkdir()
        self.folder, self.random = folder, Random(seed)
        side = self.random.choice([1, 2])
        cell = self.random.choice([(16, 16), (16, 16), (12, 20)])
        self.map = RandomMap(folder / "map.tmx", (cell[0] * side, cell[1] * side), side, (24 // side, 16 // side))
        # Each tileset's file, by its first gid.
        self.tilesets: dict[int, str] = {}
        self.files = 0

    def file(self, extension: str) -> str:
        self.files += 1
        return f"{self.files}.{extension}"

    def maybe(self, value: T, chance: float = 0.4) -> T | None:
        return value if self.random.random() < chance else None

    def flips(self) -> int:
        return (self.maybe(self.random.randrange(8), 0.5) or 0) << 29

    def image(self, picture: Image.Image, name: str | None = None) -> str:
        name = name or self.file("png")
        picture.save(self.folder / name)
        return element("image", source=name, width=picture.width, height=picture.height)

    def add_tileset(self, size: tuple[int, int], content: str, offset: tuple[int, int] | None, columns: int) -> int:
        first, name = 1 + 10 * len(self.tilesets), self.file("tsx")
        moved = element("tileoffset", x=offset[0], y=offset[1]) if offset else ""
        alignment = self.maybe(self.random.choice(ALIGNMENTS))
        settings = {"tilewidth": size[0], "tileheight": size[1], "columns": columns, "objectalignment": alignment}
        (self.folder / name).write_text(element("tileset", moved + content, name=name, **settings))
        self.tilesets[first] = name
        return first

    def tile_size(self) -> tuple[int, int]:
        width, height = (int(side * self.random.choice([0.5, 1, 1, 1.5, 2])) for side in self.map.cell)
        return width, height

    def offset(self) -> tuple[int, int] | None:
        return self.maybe((self.random.randint(-40, 40), self.random.randint(-40, 40)))

    def add_terrain(self) -> None:
        """A sheet or a collection, whose tiles are named by class, by property or by file."""
        size, tiles = self.tile_size(), ""
        is_sheet = self.random.random() < 0.7
        sheet = Image.new("RGB", (size[0] * len(TERRAIN), size[1]))
        for index, (name, (_, colour)) in enumerate(TERRAIN.items()):
            sheet.paste(colour, (index * size[0], 0, (index + 1) * size[0], size[1]))
            if not is_sheet:
                own = self.image(Image.new("RGB", self.tile_size(), colour), f"{name}_{self.file('png')}")
                tiles += element("tile", own, id=index)
            elif self.random.random() < 0.5:
                tiles += element("tile", id=index, type=name)
            else:
                tiles += element("tile", properties("tile_type", name), id=index)
        content = self.image(sheet) + tiles if is_sheet else tiles
        self.add_tileset(size, content, self.offset(), len(TERRAIN) if is_sheet else 0)

    def terrain_gid(self) -> int:
        return self.random.choice(list(self.tilesets)) + self.random.randrange(len(TERRAIN)) | self.flips()

    def position(self) -> dict[str, int]:
        (width, height), (columns, rows) = self.map.cell, self.map.size
        return {"x": self.random.randint(0, width * columns), "y": self.random.randint(0, height * rows)}

    def template(self, content: str = "", **attributes: object) -> str:
        name = self.file("tx")
        tilesets = ""
        if isinstance(gid := attributes.get("gid"), int):
            # A template numbers its tiles by itself.
            first = max(first for first in self.tilesets if first <= gid & 0xFFFFFFF)
            tilesets, attributes["gid"] = element("tileset", firstgid=1, source=self.tilesets[first]), gid - first + 1
        (self.folder / name).write_text(element("template", tilesets + element("object", content, **attributes)))
        return name

    def object(self, at: dict[str, int], content: str = "", /, **attributes: object) -> str:
        """An object that states its `attributes`, or takes them from a template."""
        if self.random.random() < 0.3:
            return element("object", template=self.template(content, **attributes), **at)
        return element("object", content, **at, **attributes)

    def rotation(self) -> int | None:
        return self.maybe(self.random.choice([90, 180, -90, self.random.randint(-180, 180)]), 0.5)

    def tile_object(self) -> str:
        width, height = self.tile_size()
        extras = {"rotation": self.rotation(), "visible": self.maybe(0, 0.1)}
        return self.object(self.position(), gid=self.terrain_gid(), width=width, height=height, **extras)

    def points(self, count: int) -> str:
        """Corners round a middle, at any distance from it."""
        angles = (math.tau * (corner + self.random.random() / 2) / count for corner in range(count))
        corners = ((self.random.randint(30, 110), angle) for angle in angles)
        return " ".join(f"{reach * math.cos(angle):.1f},{reach * math.sin(angle):.1f}" for reach, angle in corners)

    def shape(self) -> str:
        common = {"type": self.map.shapes, "rotation": self.rotation()}
        if self.random.random() < 0.35:
            return self.object(
                self.position(), element("polygon", points=self.points(self.random.randint(3, 7))), **common
            )
        size = {"width": self.random.randint(30, 160), "height": self.random.randint(30, 160)}
        return self.object(self.position(), self.random.choice(["", "<ellipse/>"]), **size, **common)

    def line(self) -> str:
        """From the left of the map to its right."""
        bends = " ".join("{x},{y}".format(**self.position()) for _ in range(2))
        points = f"-50,{self.position()['y']} {bends} 500,{self.position()['y']}"
        return self.object({"x": 0, "y": 0}, element("polyline", points=points), type=self.map.line)

    def layer_settings(self) -> dict[str, int | None]:
        x, y = self.offset() or (None, None)
        return {"offsetx": x, "offsety": y, "visible": self.maybe(0, 0.1)}

    def tile_layer(self) -> str:
        density = self.random.choice([0.05, 0.2, 0.6])

        def cells(count: int) -> str:
            return ",".join(str(self.maybe(self.terrain_gid(), density) or 0) for _ in range(count))

        columns, rows = self.map.size
        if self.map.infinite:
            corners = [(x, y) for x in (-16, 0) for y in (-16, 0)]
            self.random.shuffle(corners)
            data = "".join(element("chunk", cells(256), x=x, y=y, width=16, height=16) for x, y in corners)
        else:
            data = cells(columns * rows)
        return element(
            "layer", element("data", data, encoding="csv"), width=columns, height=rows, **self.layer_settings()
        )

    def layer(self) -> str:
        match self.random.choice(["tiles", "tiles", "objects", "objects", "group"]):
            case "tiles":
                return self.tile_layer()
            case "objects":
                objects = "".join(self.tile_object() for _ in range(self.random.randint(3, 25)))
                return element("objectgroup", objects, draworder=self.maybe("index"), **self.layer_settings())
            case _:
                return element("group", self.layer() + self.layer(), **self.layer_settings())

    def finish(self, layers: list[str]) -> RandomMap:
        tilesets = "".join(element("tileset", firstgid=first, source=name) for first, name in self.tilesets.items())
        # Tiled's picture grows by the layers' offsets, so these make room for what overhangs.
        margins = "".join(element("objectgroup", offsetx=far, offsety=far) for far in (-300, 300))
        origin = element("imagelayer", self.image(Image.new("RGB", (1, 1), ORIGIN)))
        order = self.random.choice(["right-down", "right-up", "left-down", "left-up"])
        (width, height), (columns, rows) = self.map.cell, self.map.size
        sizes = {"width": columns, "height": rows, "tilewidth": width, "tileheight": height}
        content = tilesets + "".join(layers) + margins + origin
        settings = {"orientation": "orthogonal", "renderorder": order, "infinite": int(self.map.infinite)}
        self.map.path.write_text(element("map", content, version="1.8", **settings, **sizes))
        return self.map


def terrain_map(folder: Path, seed: int) -> RandomMap:
    """Tiles of many sizes, flipped and moved, in tile layers and as objects, with shapes among them."""
    writer = Writer(folder, seed)
    random = writer.random
    writer.map.infinite = random.random() < 0.2
    for _ in range(random.randint(1, 3)):
        writer.add_terrain()
    layers = [writer.layer() for _ in range(random.randint(1, 3))]
    if writer.map.infinite:
        layers.insert(0, writer.tile_layer().replace('visible="0"', ""))
    elif random.random() < 0.6:
        writer.map.shapes = random.choice(list(TERRAIN)[1:])
        shapes = "".join(writer.shape() for _ in range(random.randint(1, 3)))
        layer = element("objectgroup", shapes, name="Shapes", color="#ff00ff", **writer.layer_settings())
        layers.insert(random.randint(0, len(layers)), layer)
    elif random.random() < 0.6:
        writer.map.line = random.choice(list(TERRAIN)[1:])
        layers.append(element("objectgroup", writer.line(), name="Line", color="#ff00ff"))
    return writer.finish(layers)


def spawn_map(folder: Path, seed: int) -> RandomMap:
    """Tanks with a nose, flipped, turned and moved by half tiles, one to each square of `SLOT` tiles."""
    writer = Writer(folder, seed)
    random, side = writer.random, writer.map.side
    half = 16
    writer.map.cell, writer.map.size = (half * side, half * side), (3 * SLOT * 2 // side, 2 * SLOT * 2 // side)
    sheet, tiles = Image.new("RGB", (2 * half * len(SPAWNS), 2 * half)), ""
    for index, (kind, colour, nose) in enumerate(SPAWNS):
        tank = Image.new("RGB", (2 * half, 2 * half), colour)
        tank.paste(NOSE, (half - 2, 0, half + 2, 4))
        sheet.paste(tank if nose == "up" else tank.rotate(-90), (index * 2 * half, 0))
        tiles += element("tile", "" if nose == "up" else properties("facing", nose), id=index, type=kind)
    offset = (random.randint(-1, 1) * half, random.randint(-1, 1) * half)
    first = writer.add_tileset((2 * half, 2 * half), writer.image(sheet) + tiles, offset, len(SPAWNS))

    columns, rows = writer.map.size
    cells, objects = [0] * (columns * rows), ""
    for x, y in [((2 * column + 1) * SLOT, (2 * row + 1) * SLOT) for column in range(3) for row in range(2)]:
        gid = first + random.randrange(len(SPAWNS)) | writer.flips()
        if random.random() < 0.3:
            cells[y // side * columns + x // side] = gid
        else:
            at = {"x": (x + random.randint(-1, 1)) * half, "y": (y + random.randint(-1, 1)) * half}
            objects += writer.object(
                at, gid=gid, width=2 * half, height=2 * half, rotation=random.choice([0, 90, 180, 270])
            )
    data = element("data", ",".join(map(str, cells)), encoding="csv")
    return writer.finish([element("layer", data, width=columns, height=rows), element("objectgroup", objects)])
