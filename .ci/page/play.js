// Real pages join a real server. What each one shows is compared with the server's own replay.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{tick: number, width: number, cells: number[], lists: number[][][], hud: {label: string, value: number}[]}} Seen */

const [tankyard, executablePath, map] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "tankyard-"));
const space = join(scratch, "space.ron");
writeFileSync(space, readFileSync(map, "utf8").replace("tiles:", "mode: Space, tiles:"));
const server = spawn(tankyard, ["serve", map, space, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => [server.kill(), rmSync(scratch, { recursive: true })]);
const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
const [link, spaceLink] = [String((await lines.next()).value), String((await lines.next()).value)];
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
/** @type {string[]} */
const errors = [];

/** @param {string} name @param {import("playwright-core").BrowserContextOptions} options */
async function open(name, options = { viewport: { width: 1280, height: 720 } }) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => errors.push(`${name}: ${error}`));
  await page.addInitScript((name) => localStorage.setItem("name", name), name);
  await page.goto(link);
  await page.locator("#cover").waitFor({ state: "hidden" });
  return page;
}

/** Evaluates `code` beside the page's own `frame` and `link`. @param {Page} page @param {string} code @returns {Promise<any>} */
const inside = (page, code) => page.evaluate(`import("/page/main.js").then(({ frame, link }) => ${code})`);
/** @param {Page} page @param {string} name */
const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

/** @param {Page} page @param {string} code */
async function until(page, code) {
  for (let tries = 0; !(await inside(page, code)); tries++) {
    assert(tries < 400, `never true: ${code}`);
    await page.waitForTimeout(50);
  }
}

/** Waits for `seat` to move while `hold` lasts. @param {Page} page @param {number} seat @param {(down: boolean) => Promise<unknown>} hold */
async function drive(page, seat, hold) {
  const place = `frame.lists[2].find((row) => row[5] === ${seat})?.slice(0, 2).join()`;
  await until(page, place);
  const before = await inside(page, place);
  await hold(true);
  await until(page, `${place} !== "${before}"`);
  await hold(false);
}

/**
 * Every page's frame at one tick equals the others', and the replay's state there.
 * @param {Page[]} pages @returns {Promise<Seen>}
 */
async function agree(pages, lead = 60) {
  const tick = (await inside(pages[0], "frame.tick")) + lead;
  const catcher = `new Promise((done) => link.socket.addEventListener("message", () => frame.tick >= ${tick} &&
    done(JSON.parse(JSON.stringify({ ...frame, terrain: 0, cells: [...frame.cells] }))))) `;
  /** @type {Seen[]} */
  const [seen, ...others] = await Promise.all(pages.map((page) => inside(page, catcher)));
  // On a busy machine a page may have been asked only after that tick.
  if (lead < 960 && others.some((other) => other.tick !== seen.tick)) return agree(pages, 2 * lead);
  others.forEach((other) => assert.deepEqual(other, seen));
  const replay = join(scratch, "match.tankreplay");
  writeFileSync(replay, Buffer.from(await (await fetch(`${link}/replay`)).arrayBuffer()));
  const truth = JSON.parse(execFileSync(tankyard, ["run", replay, "--ticks", `${seen.tick}`, "--json"], { encoding: "utf8" }));
  assert.equal(truth.tick, seen.tick);
  assert.equal(seen.cells.map((code) => ".-#~@%"[code >> 4]).join(""), truth.quarters.join(""));
  for (const { x, y } of truth.tanks) assert(seen.lists.flat().some((row) => row[0] === x && row[1] === y));
  const scores = seen.hud.filter(({ label }) => label === "Score").map(({ value }) => value);
  assert.deepEqual(scores, truth.players.map((/** @type {{score: number}} */ player) => player.score));
  return seen;
}

const [ann, bo] = [await open("Ace"), await open("<b>P2</b>")];
const start = await agree([ann, bo]);
await drive(ann, 0, (down) => ann.keyboard[down ? "down" : "up"]("ArrowUp"));
await drive(bo, 1, (down) => bo.keyboard[down ? "down" : "up"]("w"));
for (const page of [ann, bo]) {
  const terrain = await inside(page, "frame.terrain");
  await page.keyboard.press("Space");
  await until(page, `frame.terrain > ${terrain}`);
}
assert.notDeepEqual((await agree([ann, bo])).cells, start.cells);

await bo.keyboard.press("Enter");
await bo.keyboard.type("<i>hi</i> all\n");
await ann.locator("#log").getByText("<b>P2</b>: <i>hi</i> all").waitFor();

const phone = await open("P3", { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
await ann.getByLabel("To", { exact: true }).selectOption("P3");
await ann.getByLabel("Message").fill("only for you");
await ann.keyboard.press("Enter");
await phone.locator("#log").getByText("Ace to you: only for you").waitFor({ state: "attached" });

// Driving on after choosing someone, by either way of leaving the list, and a reload all keep the choice.
const list = ann.getByLabel("To", { exact: true });
await list.click();
await ann.keyboard.press("Escape");
await list.focus();
await drive(ann, 0, (down) => ann.keyboard[down ? "down" : "up"]("ArrowDown"));
await list.selectOption("<b>P2</b>");
await list.focus();
await list.selectOption("P3");
await drive(ann, 0, (down) => ann.keyboard[down ? "down" : "up"]("ArrowUp"));
await ann.reload();
await ann.locator(".card.own").waitFor();
await ann.keyboard.press("Enter");
await ann.keyboard.type("still only for you\n");
await phone.locator("#log").getByText("Ace to you: still only for you").waitFor({ state: "attached" });

// A shot is heard, from the server's own file.
await ann.evaluate("AudioBufferSourceNode.prototype.start = function () { window.heard = this.buffer.duration; }");
await ann.keyboard.down("Space");
await until(ann, "window.heard > 0");
await ann.keyboard.up("Space");

const [fingers, pad] = [await phone.context().newCDPSession(phone), await phone.locator("#pad i").first().boundingBox()];
assert(pad);
await drive(phone, 2, (down) => {
  const touchPoints = down ? [{ x: pad.x + pad.width / 2, y: pad.y + pad.height / 2 }] : [];
  return fingers.send("Input.dispatchTouchEvent", { type: down ? "touchStart" : "touchEnd", touchPoints });
});
await drive(bo, 1, (down) => bo.evaluate(`void (navigator.getGamepads = () => [{ axes: [${+down}, 0], buttons: [] }])`));
await agree([ann, bo, phone]);
assert.doesNotMatch(await bo.locator("#log").innerText(), /only for you/);
assert.match(await ann.locator("#meter").innerText(), /\d+ fps ping \d+ ms/);
const colours = `new Set(new Uint32Array(document.querySelector("canvas").getContext("2d").getImageData(0, 0, 512, 512).data.buffer)).size`;
assert(Number(await ann.evaluate(colours)) > 8);
await shot(ann, "desktop");
await shot(phone, "phone");
await phone.setViewportSize({ width: 760, height: 360 });
await agree([ann, phone]);
await shot(phone, "phone-sideways");

// The pad's corner is one direction for a tank, and two for a ship.
await phone.setViewportSize({ width: 390, height: 760 });
for (const [address, held] of /** @type {const} */ ([[link, 1], [spaceLink, 2]])) {
  await phone.goto(address);
  await phone.locator(".card.own").waitFor();
  await until(phone, "document.getElementById('banner').hidden");
  const box = await phone.locator("#pad").boundingBox();
  assert(box);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: box.x + 130, y: box.y + 25 }] });
  await until(phone, `document.querySelectorAll("#pad .down").length === ${held}`);
  if (held === 2) {
    // The ship has turned, and its flame shares its id.
    await until(phone, "frame.lists[0].filter((row) => row[5] === 1 && row[3] > 0).length === 2");
    await shot(phone, "phone-space");
  }
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

await bo.reload();
await bo.locator(".card.own").getByText("<b>P2</b> (you)").waitFor();
await inside(bo, "link.socket.close()");
await until(bo, "link.socket?.readyState === 1 && document.getElementById('banner').hidden");
await drive(bo, 1, (down) => bo.keyboard[down ? "down" : "up"]("ArrowDown"));
await bo.getByText("Full screen").click();
await until(bo, "!!document.fullscreenElement");

await bo.goto(`${link}x`);
await bo.getByText("This link leads to no game").waitFor();
await bo.addInitScript("delete window.WebSocket");
await bo.goto(link);
await bo.getByText("This browser lacks WebSockets").waitFor();
server.kill();
await ann.getByText("The host has stopped the game").waitFor();
assert.deepEqual(errors, []);
await browser.close();
