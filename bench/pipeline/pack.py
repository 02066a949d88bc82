"""`tankyard pack`, checks included, on the campaign and on 1,000 copies of its levels."""

import itertools
import shutil
import tempfile
from pathlib import Path

from timing import TANKYARD, best

CAMPAIGN = Path("maps/campaign")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        large, out = Path(scratch, "1,000 levels"), Path(scratch, "out.tankpack")
        large.mkdir()
        levels = sorted(file for file in CAMPAIGN.glob("*.ron") if file.name != "pack.ron")
        for number, level in zip(range(1000), itertools.cycle(levels)):
            shutil.copy(level, large / f"{number}.ron")
        for project in [CAMPAIGN, large]:
            [cost] = best([([TANKYARD, "pack", project, "-o", out], out)], 10)
            print(f"{project.name}: {cost.seconds * 1000:.0f} ms, {out.stat().st_size / 1000:,.0f} kB")
