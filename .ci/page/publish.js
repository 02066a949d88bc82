// Plays published games in one browser, and compares them with the native program.
// Usage: node publish.js TANKYARD MAPS chromium|firefox BROWSER

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { Game, browser, isChromium, largestMap, maps, publish, run, scratch, tankyard, write } from "./games.js";

const MODES = ["campaign/12-landship", "arenas/crossfire", "arcade/cycles-rink", "arcade/snake-pit", "arcade/space-station"];
const MARKUP = "<img src=x onerror=alert(1)></script> & co";
const chromiumOnly = { skip: !isChromium };

/** Driving up and then firing to the right wins it. Firing to the right at once hits the base. @param {string} name */
const range = (name) => `Map(format: 1, name: "${name}", notes: "${MARKUP}", tiles: ["....", "....", "....", "...."],
  spawns: [(kind: Player, at: (0, 1)), (kind: Enemy, at: (3, 0)), (kind: Base, at: (3, 1))], waves: [(tank: Basic, count: 1)],
  rules: (basic_speed: 0, enemy_bullets: 0, sparkle_time: 0))`;
write("range/a.ron", range("One"));
write("range/b.ron", range("Two"));
write("range/pack.ron", `Project(format: 1, name: "${MARKUP}", author: "Ada", levels: ["a.ron", "b.ron"])`);
const rangeGame = publish("range", "range");

/** @type {string[]} */
const errors = [];
after(async () => {
  await browser.close();
  assert.deepEqual(errors, []);
});

/** @param {import("node:test").TestContext} t @param {import("puppeteer-core").Viewport} [viewport] */
async function newGame(t, viewport) {
  const game = await Game.blank(viewport);
  game.page.on("pageerror", (error) => void errors.push(`${t.name}: ${error}`));
  t.after(() => game.page.browserContext().close());
  return game;
}

/** @param {Game} game @param {number} ticks */
const later = async (game, ticks) => `tankyard.state().tick >= ${Number((await game.state()).tick) + ticks}`;

/** Plays from the briefing to the tally. @param {Game} game */
async function win(game) {
  await game.press("Enter");
  await game.hold(["ArrowUp"], await later(game, 30));
  await game.hold(["ArrowRight", "Space"], `tankyard.state().outcome === "won"`);
  await game.shows("tally");
}

/**
 * Checks that the canvas shows the picture in `file`. A browser rounds in its own way when it blends, so the few
 * pixels under a translucent shadow may be off by one of 255.
 * @param {Game} game @param {string} file @param {string} what
 */
async function assertShows(game, file, what) {
  const compare = async (/** @type {string} */ address) => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const image = await createImageBitmap(await (await fetch(address)).blob());
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#stage canvas"));
    const [ours, theirs] = [canvas, image].map((source) => {
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(canvas.width, canvas.height).getContext("2d"));
      context.imageSmoothingEnabled = false;
      context.drawImage(source, 0, 0, canvas.width, canvas.height);
      return context.getImageData(0, 0, canvas.width, canvas.height).data;
    });
    const errors = ours.map((value, index) => Math.abs(value - theirs[index])).filter(Boolean);
    return { wrong: errors.filter((error) => error > 1).length, rounded: errors.length / ours.length };
  };
  const address = `data:image/${file.slice(-3)};base64,${readFileSync(join(scratch, file), "base64")}`;
  const { wrong, rounded } = await game.page.evaluate(compare, address);
  assert(wrong === 0 && rounded < 0.01, `${what}: ${wrong} values differ, and ${rounded} of all are rounded otherwise`);
}

test("each mode has the native hashes and the pixels of `render`", async (t) => {
  const game = await newGame(t);
  for (const name of MODES) {
    const map = join(maps, `${name}.ron`);
    await game.open(publish(map, "mode"));
    const native = run(map, "--bot", "--ticks", "1500", "--record", "bots.tankreplay");
    const bytes = [...readFileSync(join(scratch, "bots.tankreplay"))];
    assert.deepEqual(await game.evaluate(`tankyard.verify(new Uint8Array([${bytes}]))`), native, name);

    await game.press("Enter");
    tankyard("render", map, "-o", "map.png");
    await assertShows(game, "map.png", `${name} before play`);
    await game.press("Enter");
    await game.hold(["ArrowUp", "Space"], "tankyard.state().tick >= 20");
    await game.press("Escape");
    const { tick, outcome, hash } = await game.state();
    await game.saveReplay("played.tankreplay");
    assert.deepEqual(run("played.tankreplay"), { tick, outcome, hash }, name);
    tankyard("render", "played.tankreplay", "--from", `${tick}`, "--to", `${tick}`, "-o", "played.gif");
    await assertShows(game, "played.gif", `${name} in play`);
  }
  assert.match(await game.evaluate("tankyard.verify(new Uint8Array(9)).catch(String)"), /damaged/);
});

test("keys play it from the title to the ending, and a reload keeps the progress", async (t) => {
  const game = await (await newGame(t)).open(rangeGame);
  assert.deepEqual(await game.state(), { screen: "title", level: 1, tick: null, outcome: null, hash: null });
  assert.deepEqual([await game.text("h1"), await game.evaluate("document.title")], [MARKUP, MARKUP]);
  await game.press("Space");
  assert((await game.text(".words")).includes(MARKUP));
  await win(game);
  await game.press("m");

  await game.open(rangeGame);
  assert.equal(await game.evaluate("document.getElementById('mute').ariaPressed"), "true");
  await game.press("Enter", "Enter");
  await game.hold(["ArrowRight", "Space"], `tankyard.state().outcome === "lost"`);
  await game.shows("over");
  assert.match(await game.text(".words"), /Two.*You shot your own base/);
  await win(game);
  await game.press("Enter");
  assert.match(await game.text("#card"), /The end2 levels in .*1 retry.*Score200/);
  await game.press("Enter", "ArrowDown", "Enter");
  assert.match(await game.text(".choices"), /1\. OneBest 1002\. TwoBest 100/);

  await game.open(publish("range/a.ron", "other"));
  assert.equal(await game.text("#card"), "OnePlay", "another game has progress of its own");
});

test("it is won inside another origin's frame, with storage denied, and scrolls nothing", async (t) => {
  const server = createServer(({ url }, response) => {
    const frame = `<iframe src="http://localhost:${port}/game" sandbox="allow-scripts" width="800" height="600"></iframe>`;
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(url === "/game" ? readFileSync(join(scratch, "range.html")) : `<!doctype html><body style="height: 5000px">${frame}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const outer = await newGame(t);
  await outer.page.goto(`http://127.0.0.1:${port}/`);
  const game = new Game(outer.page, outer.page.frames()[1]);
  await game.until("window.tankyard");
  assert.equal(await game.evaluate("try { localStorage.length; 'allowed' } catch { 'denied' }"), "denied");

  await outer.page.mouse.click(60, 500);
  await game.shows("briefing");
  await game.press("ArrowDown", "ArrowDown");
  await win(game);
  await game.press("Enter");
  assert.deepEqual([(await game.state()).level, await outer.evaluate("scrollY")], [2, 0]);
});

test("a browser without WebAssembly is told so", async (t) => {
  const game = await newGame(t);
  await game.page.evaluateOnNewDocument("delete window.WebAssembly");
  await game.page.goto(rangeGame);
  assert.match(await game.text("#cover:not([hidden]) p"), /This game needs WebAssembly/);
});

test("friends join by keys and gamepad, and each gets a view of a large map", chromiumOnly, async (t) => {
  write("largest.ron", largestMap());
  const game = await (await newGame(t)).open(publish("largest.ron", "largest"));
  await game.evaluate("window.pads = [0, 1, 2].map(() => ({ axes: [], buttons: [] })); navigator.getGamepads = () => pads; 0");
  await game.press("Enter");
  await game.evaluate("pads[0].buttons[9] = { pressed: true }");
  await game.shows("playing");
  await game.press("f", "Numpad0");
  await game.evaluate("pads[2].buttons[0] = { pressed: true }");
  await game.until("document.querySelectorAll('.view').length === 4 && !document.querySelector('.seat.open')");
});

test("frames between two ticks show a tank between two places", chromiumOnly, async (t) => {
  const game = await newGame(t);
  await game.page.evaluateOnNewDocument("window.requestAnimationFrame = (callback) => (window.nextFrame = callback, 0)");
  await game.page.goto(rangeGame);
  await game.until("window.tankyard");
  await game.press("Enter", "Enter");
  await game.page.keyboard.down("ArrowDown");
  const pictures = await game.evaluate(`new Set(Array.from({ length: 24 }, (_, frame) => {
    nextFrame((frame * 1000) / 120);
    return document.querySelector("#stage canvas").toDataURL();
  })).size`);
  const { tick } = await game.state();
  assert(tick === 11 && pictures >= 22, `${pictures} pictures of ${tick} ticks at 120 Hz`);
});

test("it makes sound, saves a file, fills the screen, and pauses when hidden", chromiumOnly, async (t) => {
  const game = await (await newGame(t)).open(rangeGame);
  await game.evaluate("AudioBufferSourceNode.prototype.start = function () { window.heard = this.buffer.duration; }; 0");
  await game.press("Enter", "Enter");
  await game.hold(["Space"], "window.heard > 0");
  await game.page.click("#full");
  await game.until("document.fullscreenElement");
  await game.evaluate(`Object.defineProperty(document, "hidden", { value: true }); document.dispatchEvent(new Event("visibilitychange"))`);
  assert.equal((await game.state()).screen, "paused");
  const session = await browser.target().createCDPSession();
  const browserContextId = game.page.browserContext().id;
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: scratch, browserContextId, eventsEnabled: true });
  const saved = new Promise((done) => session.on("Browser.downloadProgress", ({ state }) => state !== "inProgress" && done(state)));
  await game.page.click("::-p-text(Save replay)");
  assert.equal(await saved, "completed");
  assert.equal(run("one.tankreplay").hash, (await game.state()).hash);
});

for (const [width, height] of [[390, 740], [844, 370]]) {
  test(`fingers win it on a ${width}x${height} screen, in whole pixels`, chromiumOnly, async (t) => {
    const game = await newGame(t, { width, height, deviceScaleFactor: 2.625, isMobile: true, hasTouch: true });
    await game.open(rangeGame);
    for (const screen of ["briefing", "playing"]) {
      await game.page.touchscreen.tap(8, height / 2);
      await game.shows(screen);
    }
    const boxOf = async (/** @type {string} */ selector) => (await game.page.$(selector))?.boundingBox();
    const fingers = await game.page.createCDPSession();
    const hold = async (/** @type {string[]} */ selectors, /** @type {string} */ code) => {
      const boxes = await Promise.all(selectors.map(boxOf));
      const touchPoints = boxes.map((box, id) => ({ id, x: Number(box?.x) + 25, y: Number(box?.y) + 25 }));
      await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      await game.until(code);
      await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await hold(["#pad i:nth-child(1)"], await later(game, 30));
    const box = await boxOf("#stage canvas");
    const scale = (Number(box?.width) * 2.625) / 128;
    assert(scale > 5 && Math.abs(scale - Math.round(scale)) < 0.001, `${scale} display pixels to a map pixel`);
    await hold(["#pad i:nth-child(2)", "#fire"], `tankyard.state().screen === "tally"`);
  });
}
