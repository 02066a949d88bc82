// What the scripts that drive published games share: the command, a browser, and a game in a page or a frame.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
// Playwright cannot drive the Firefox that people have, only its own patched one.
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").KeyInput} Key */
/** @typedef {{screen: string, level: number, tick: number | null, outcome: string | null, hash: string | null}} State */

const [command, mapsFolder, browserName, executablePath] = process.argv.slice(2);
export const maps = mapsFolder;
export const isChromium = browserName === "chromium";
export const scratch = mkdtempSync(join(tmpdir(), "tankyard-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const browser = await puppeteer.launch({
  executablePath,
  browser: isChromium ? "chrome" : "firefox",
  // Chromium's sandbox does not start for root, which CI often is.
  args: isChromium ? ["--no-sandbox", "--disable-gpu", "--disable-quic"] : [],
});

/** Runs the command in the scratch folder, and gives what it printed. @param {string[]} args */
export function tankyard(...args) {
  const env = { ...process.env, TANKYARD_HOME: join(scratch, "home") };
  return execFileSync(command, args, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}

/** The last state of `tankyard run`, in the form that a page gives it. @param {string[]} args */
export function run(...args) {
  const { tick, outcome, hash } = JSON.parse(tankyard("run", ...args, "--json"));
  return { tick, outcome, hash };
}

/** @param {string} file @param {string | Uint8Array} content */
export function write(file, content) {
  mkdirSync(dirname(join(scratch, file)), { recursive: true });
  writeFileSync(join(scratch, file), content);
}

/** Publishes `source` as `NAME.html`, and gives its address. @param {string} source @param {string} name */
export function publish(source, name) {
  tankyard("publish", source, "-o", `${name}.html`);
  return pathToFileURL(join(scratch, `${name}.html`)).href;
}

/** The text of the largest map, with every kind of terrain between its lanes and twenty enemies at a time. */
export function largestMap() {
  const tileAt = (/** @type {number} */ x, /** @type {number} */ y) => (x % 4 && y % 4 ? "..##~%@-"[(x * x + 3 * y * y + x * y) % 8] : ".");
  const rows = Array.from({ length: 256 }, (_, y) => Array.from({ length: 256 }, (_, x) => tileAt(x, y)).join(""));
  const enemies = [112, 120, 136, 144].flatMap((x) => [116, 140].map((y) => `(kind: Enemy, at: (${x}, ${y}))`));
  return `Map(format: 1, name: "Largest", tiles: ${JSON.stringify(rows)},
    spawns: [(kind: Player, at: (128, 128)), (kind: Player, at: (40, 200)), ${enemies}],
    waves: [(tank: Basic, count: 200)], rules: (max_enemies: 20, spawn_interval: 10, lives: 99))`;
}

export class Game {
  /** A blank page with storage of its own. @param {import("puppeteer-core").Viewport} viewport */
  static async blank(viewport = { width: 1280, height: 720 }) {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.setViewport(viewport);
    return new Game(page);
  }

  /** @param {import("puppeteer-core").Page} page @param {import("puppeteer-core").Frame} frame Where the game runs. */
  constructor(page, frame = page.mainFrame()) {
    this.page = page;
    this.frame = frame;
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await this.until("window.tankyard");
    return this;
  }

  /** @param {string} code @returns {Promise<any>} */
  evaluate(code) {
    return this.frame.evaluate(code);
  }

  /** @param {string} code */
  async until(code) {
    for (let tries = 0; !(await this.evaluate(`!!(${code})`)); tries++) {
      assert(tries < 1000, `never true: ${code}`);
      await sleep(25);
    }
  }

  /** @returns {Promise<State>} */
  state() {
    return this.evaluate("tankyard.state()");
  }

  /** @param {string} screen */
  shows(screen) {
    return this.until(`tankyard.state().screen === "${screen}"`);
  }

  /** @param {string} selector @returns {Promise<string>} */
  text(selector) {
    return this.evaluate(`document.querySelector(${JSON.stringify(selector)}).textContent`);
  }

  /** @param {Key[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Holds `keys` down until `code` is true. @param {Key[]} keys @param {string} code */
  async hold(keys, code) {
    for (const key of keys) await this.page.keyboard.down(key);
    await this.until(code);
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** Clicks Save replay, and writes what the page offers as `file`. @param {string} file */
  async saveReplay(file) {
    await this.evaluate(`HTMLAnchorElement.prototype.click = function () { window.offered = fetch(this.href); }; 0`);
    await this.frame.click("::-p-text(Save replay)");
    write(file, new Uint8Array(await this.evaluate("offered.then((file) => file.bytes()).then((bytes) => [...bytes])")));
  }
}
