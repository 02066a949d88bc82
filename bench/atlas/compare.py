"""`tankyard atlas` beside fastpack: trim, dedupe, padding 2, no extrusion or rotation, pages up to 4096."""

import argparse
import os
import tempfile
from pathlib import Path

import sets
from timing import TANKYARD, Command, best
from verify import Expected, occupancy

PUBLIC = ["tanks", "characters"]
FASTPACK = (
    "--max-width 4096 --max-height 4096 --size-constraint any --no-allow-rotation --border-padding 0 "
    "--shape-padding 2 --trim-mode trim --trim-threshold 0 --extrude 0 --multipack --keep-extension "
    "--data-format json-hash"
)


def compare(name: str, folder: Path, slow: bool, rounds: int, scratch: Path) -> None:
    mode, effort = ("good", "best") if slow else ("fast", "fast")
    theirs, ours = scratch / f"fastpack {mode}", scratch / f"tankyard {effort}"
    peer: Command = ["fastpack", "pack", folder, "-o", theirs, "--pack-mode", mode, *FASTPACK.split()]
    own: Command = [TANKYARD, "atlas", folder, "-o", ours, "--extrude", "0", "--effort", effort]
    costs = best([(peer, theirs), (own, ours)], rounds)
    for out, cost in zip([theirs, ours], costs, strict=True):
        size = sum(page.stat().st_size for page in out.glob("*.png"))
        print(
            f"| {name} | {out.name} | {cost.seconds:.3f} s | {costs[0].seconds / cost.seconds:.1f}x "
            f"| {cost.megabytes:.0f} MB | {occupancy(out):.2%} | {size / 1000:,.0f} kB |",
            flush=True,
        )
    faults = list(Expected(folder, extrude=0).faults(ours))
    assert not faults, faults[:10]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*PUBLIC, *sets.SETS])
    parser.add_argument("--best", action="store_true", help="compare the slow modes, once each; it takes minutes")
    parser.add_argument("--seed", type=int, default=1, help="of the generated sets")
    args = parser.parse_args()
    print("| set | packer | time | speed | peak memory | occupancy | PNG |\n|---|---|---|---|---|---|---|")
    for name in args.sets:
        public = Path(os.environ["TANKYARD_DATA"]) / "sprites" / name
        folder = public if name in PUBLIC else sets.make(name, Path(os.environ["TANKYARD_SETS"]), args.seed)
        rounds = 1 if args.best else {"sparse": 2, "tanks": 15}.get(name, 5)
        with tempfile.TemporaryDirectory() as scratch:
            compare(name, folder, args.best, rounds, Path(scratch))


if __name__ == "__main__":
    main()
