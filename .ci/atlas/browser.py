"""Has a real engine draw every frame of an atlas in Chromium, and compares that with the sources.

Usage: browser.py pixi|phaser SITE SOURCES, where SITE holds the page, `node_modules` and the atlas
in a folder named after the engine.
"""

import base64
import io
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from verify import pages

CELL = 260
COLUMNS = 11
BACKGROUND = (40, 80, 120, 255)
# Engines multiply by alpha in eight bits before they blend.
TOLERANCE = 2

answers: queue.Queue[dict[str, Any]] = queue.Queue()


class Handler(SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        answer = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()
        answers.put(answer)

    def log_message(self, format: str, *args: object) -> None:
        pass


def run_page(site: Path, engine: str) -> dict[str, Any]:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            "chromium",
            "--headless",
            "--no-sandbox",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-dev-shm-usage",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            f"--user-data-dir={profile}",
            f"http://127.0.0.1:{server.server_port}/index.html?{engine}",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as chromium:
            try:
                return answers.get(timeout=90)
            finally:
                os.killpg(chromium.pid, signal.SIGKILL)


def main() -> None:
    engine, site, sources = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    sheets = [entries for _, entries in pages(site / engine)]
    frames = [frame for entries in sheets for frame in entries.values()]
    assert len(sheets) > 2, "the atlas should have several pages"
    assert any(frame["trimmed"] for frame in frames), "the atlas should have trimmed frames"
    assert any(frame["rotated"] for frame in frames) == (engine == "pixi"), "only PixiJS gets rotated frames"

    keys = sorted(path.relative_to(sources).as_posix() for path in sources.rglob("*.png"))
    places = [(key, index % COLUMNS * CELL, index // COLUMNS * CELL) for index, key in enumerate(keys)]
    wanted = Image.new("RGBA", (COLUMNS * CELL, places[-1][2] + CELL), BACKGROUND)
    for key, x, y in places:
        wanted.alpha_composite(Image.open(sources / key).convert("RGBA"), (x, y))
    background = int.from_bytes(bytes(BACKGROUND[:3]))
    job = {"width": wanted.width, "height": wanted.height, "background": background, "places": places}
    (site / "job.json").write_text(json.dumps(job))

    answer = run_page(site, engine)
    assert "error" not in answer, answer["error"]
    drawn = Image.open(io.BytesIO(base64.b64decode(answer["picture"].partition(",")[2]))).convert("RGBA")
    difference = np.abs(np.array(drawn, np.int16) - np.array(wanted, np.int16))
    wrong = [key for key, x, y in places if difference[y : y + CELL, x : x + CELL].max() > TOLERANCE]
    assert not wrong, f"{engine} draws {len(wrong)} frames wrongly: {wrong[:10]}"

    tables = [json.loads(file.read_text()) for file in (site / engine).glob("*.json")]
    animations = {name: steps for table in tables for name, steps in table["animations"].items()}
    assert len(animations) > 5
    assert answer["animations"] == animations, f"{engine} finds other animations: {answer['animations']}"
    print(f"{answer['engine']} draws {len(keys)} frames and finds {len(animations)} animations on {len(sheets)} pages")


if __name__ == "__main__":
    main()
