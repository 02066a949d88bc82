"""Times `tankyard info` of two builds on the same files, in turn. Usage: compare.py OLD NEW"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

SIDES = [16, 256]
# The CPU seconds that each build gets for each file.
BUDGET = 0.6
NAMES = ["grass", "ice", "brick", "water", "steel", "forest"]

Grid = list[list[int]]


def grid(side: int) -> Grid:
    random = Random(side)
    return [random.choices(range(len(NAMES)), [6, 1, 3, 1, 1, 1], k=side) for _ in range(side)]


def ldtk(cells: Grid, kind: str) -> object:
    side = len(cells)
    layer: dict[str, object] = {"__identifier": "A", "__type": kind, "__gridSize": 16, "layerDefUid": 1}
    layer |= {"__cWid": side, "__cHei": side, "__tilesetDefUid": 2}
    if kind == "IntGrid":
        layer["intGridCsv"] = [cell for row in cells for cell in row]
    else:
        places = ((x, y) for y in range(side) for x in range(side))
        layer["gridTiles"] = [{"px": [16 * x, 16 * y], "src": [0, 0], "f": 0, "t": cells[y][x]} for x, y in places]
    values = [{"value": value, "identifier": name} for value, name in enumerate(NAMES)]
    tags = [{"enumValueId": name, "tileIds": [value]} for value, name in enumerate(NAMES)]
    definitions = {"layers": [{"uid": 1, "intGridValues": values}], "tilesets": [{"uid": 2, "enumTags": tags}]}
    return {"jsonVersion": "1.5.3", "defs": definitions, "levels": [{"identifier": "A", "layerInstances": [layer]}]}


def tile_objects(cells: Grid) -> str:
    """A map of Tiled 1.10 whose terrain, up to 16,000 tiles, is all objects."""
    side = len(cells)
    tiles = "".join(f'<tile id="{index}" type="{name}"/>' for index, name in enumerate(NAMES))
    places = [(x, y) for y in range(side) for x in range(side) if cells[y][x]][:16_000]
    objects = "".join(f'<object gid="{cells[y][x] + 1}" x="{32 * x}" y="{32 * y + 32}"/>' for x, y in places)
    size = 'tilewidth="32" tileheight="32"'
    return (
        f'<map version="1.10" width="{side}" height="{side}" {size}><tileset firstgid="1" {size}>{tiles}</tileset>'
        f'<objectgroup>{objects}<object type="player" x="16" y="16"/></objectgroup></map>'
    )


def write_inputs(old: str, folder: Path, side: int) -> list[Path]:
    cells = grid(side)
    tokens = [" ".join(["X", "S", "Bf", "R", "Tf", "F"][cell] for cell in row) for row in cells]
    texts = {
        "grid.csv": "".join(",".join(map(str, row)) + "\n" for row in cells),
        "tokens.json": json.dumps({"map": tokens, "bots": ["20*basic"]}),
        "int-grid.ldtk": json.dumps(ldtk(cells, "IntGrid")),
        "tiles.ldtk": json.dumps(ldtk(cells, "Tiles")),
        "objects.tmx": tile_objects(cells),
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    exports = ["grid.txt", "grid.json", "grid.js", "layer.tmx", "layer.tmj"]
    for name in exports:
        subprocess.run([old, "convert", folder / "grid.csv", folder / name], check=True, capture_output=True)
    return [folder / name for name in sorted([*texts, *exports])]


def cpu_seconds(binary: str, file: Path) -> float:
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    child = os.posix_spawn(binary, [binary, "info", "--json", str(file)], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    assert status == 0, f"{binary} cannot import {file}"
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    old, new = sys.argv[1:]
    ratios = []
    print("| file | tiles a side | old, CPU ms | new, CPU ms | new / old |\n|---|---|---|---|---|")
    for side in SIDES:
        with tempfile.TemporaryDirectory() as folder:
            for file in write_inputs(old, Path(folder), side):
                runs = max(15, int(BUDGET / cpu_seconds(old, file)))
                pairs = [(cpu_seconds(old, file), cpu_seconds(new, file)) for _ in range(runs)]
                before, after = (1000 * median(times) for times in zip(*pairs, strict=True))
                ratios.append(after / before)
                print(f"| {file.name} | {side} | {before:.2f} | {after:.2f} | {ratios[-1]:.2f} |", flush=True)
    sys.exit(max(ratios) > 1.1)


if __name__ == "__main__":
    main()
