"""Has Phaser, in Chromium, drive tanks at each terrain of an exported map. Usage: engine.py TANKYARD SITE"""

import subprocess
import sys
from pathlib import Path

from browser import run_page

# A tank starts at the left of each row, and meets one terrain in the fourth column.
ROWS = ["...#....", "...@....", "...~....", "...-....", "........", "...%...."]
WALL, EDGE = 3 * 32, 8 * 32


def export(tankyard: str, site: Path, name: str, options: list[str]) -> None:
    spawns = ", ".join(f"(kind: Enemy, at: (0, {y}))" for y in range(len(ROWS)))
    tiles = ", ".join(f'"{row}"' for row in ROWS)
    source = site / f"{name}.ron"
    source.write_text(f"Map(format: 1, tiles: [{tiles}], spawns: [{spawns}])")
    subprocess.run([tankyard, "convert", source, source.with_suffix(".tmj"), *options], check=True, capture_output=True)


def main() -> None:
    tankyard, site = sys.argv[1], Path(sys.argv[2])
    export(tankyard, site, "tiles", [])
    export(tankyard, site, "quarters", ["--quarters"])
    answer = run_page(site, "phaser")
    assert "error" not in answer, answer["error"]
    assert len(answer["results"]) == 6
    for name, result in answer["results"].items():
        # Without asking for the walls, nothing may stop a tank.
        stops = [EDGE] * 6 if name.endswith("none") else [WALL] * 3 + [EDGE] * 3
        assert result["stops"] == stops, f"{name}: the tanks stop at {result['stops']}"
        assert result["waterFrames"] > 1, f"{name}: the water is still"
        assert 0.5 < result["hidden"] < 1, f"{name}: the forest hides {result['hidden']:.0%} of a tank"
    print(f"{answer['engine']} stops tanks at brick, steel and water, animates the water, and draws forest over them")


if __name__ == "__main__":
    main()
