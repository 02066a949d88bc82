// Times published games in a browser. bench/publish.sh runs it, and CI does not.
// Usage: node measure.js TANKYARD MAPS chromium|firefox BROWSER

import { statSync } from "node:fs";
import { join } from "node:path";
import { Game, browser, largestMap, maps, publish, scratch, write } from "./games.js";

const [OPENINGS, TICKS] = [9, 600];

/** Notes when the title is on screen, and how long each frame's script takes. */
const STOPWATCH = `
  const request = requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) => request((now) => {
    const start = performance.now();
    callback(now);
    frameTimes.push(performance.now() - start);
    window.titleAt ??= performance.now();
  });`;

/** @param {number[]} times @param {number} part */
const quantile = (times, part) => times.toSorted((a, b) => a - b)[Math.floor(part * (times.length - 1))].toFixed(1);

/** @param {string} address */
async function open(address) {
  const game = await Game.blank();
  await game.page.evaluateOnNewDocument(STOPWATCH);
  await game.open(address);
  await game.until("window.titleAt");
  return game;
}

const campaign = publish(join(maps, "campaign"), "campaign");
console.log(`the campaign: ${statSync(join(scratch, "campaign.html")).size} bytes`);
const openings = [];
for (let count = 0; count < OPENINGS; count++) {
  const game = await open(campaign);
  openings.push(await game.evaluate("titleAt"));
  await game.page.browserContext().close();
}
console.log(`to the title: median ${quantile(openings, 0.5)} ms, worst ${quantile(openings, 1)} ms`);

write("largest.ron", largestMap());
for (const source of [join(maps, "campaign/12-landship.ron"), join(maps, "arcade/space-station.ron"), "largest.ron"]) {
  const game = await open(publish(source, "level"));
  await game.press("Enter", "Enter");
  await game.evaluate("frameTimes.length = 0");
  await game.hold(["ArrowUp", "Space"], `tankyard.state().tick >= ${TICKS} || tankyard.state().screen !== "playing"`);
  const times = await game.evaluate("frameTimes");
  const figures = `median ${quantile(times, 0.5)} ms, 95th percentile ${quantile(times, 0.95)} ms, worst ${quantile(times, 1)} ms`;
  console.log(`a frame's script on ${source.split("/").at(-1)}, of ${times.length}: ${figures}`);
  await game.page.browserContext().close();
}
await browser.close();
