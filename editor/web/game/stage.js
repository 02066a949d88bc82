// Decides how the picture fills the stage: as a backdrop, as a whole map, or as a scrolling view for each player.

import { TILE } from "../shared/art.js";
import { make } from "../shared/dom.js";
import { ROW_ID, Screen, fittingScale, sharpScale } from "../shared/screen.js";

/** @typedef {import("../shared/screen.js").Picture} Picture */

/** The least size of a map pixel in play, in CSS pixels. A map that would be smaller scrolls. */
const SMALLEST_IN_PLAY = 0.45;
/** A preview shows all of a map that has at most this many tiles a side, however small that makes it. */
const PREVIEW_TILES = 64;
/** A map with at most this many tiles a side is made to be seen whole. It never scrolls, and the stage takes its shape. */
const SNUG_TILES = 32;

export class Stage {
  /** @param {HTMLElement} element @param {import("../shared/art.js").Art} art */
  constructor(element, art) {
    this.element = element;
    this.art = art;
    /** @type {Screen[]} */
    this.screens = [];
    this.shape = "";
  }

  /** @param {Picture} frame @param {import("./player.js").View} view */
  draw(frame, view) {
    const longest = Math.max(frame.width, frame.height);
    if (this.shape !== (this.shape = `${frame.width} / ${frame.height}`)) {
      document.body.style.setProperty("--shape", `${frame.width / frame.height}`);
      document.body.classList.toggle("large", longest > SNUG_TILES);
    }
    const room = [this.element.clientWidth, this.element.clientHeight];
    const focusOf = (/** @type {number | null} */ seat) => frame.lists[2].find((row) => row[ROW_ID] === seat);

    if (view.screen === "title" || view.screen === "ending") {
      const covering = (Math.max(room[0] / frame.width, room[1] / frame.height) * devicePixelRatio) / TILE;
      const middle = [(frame.width * TILE) / 2, (frame.height * TILE) / 2];
      const scale = Math.max(Math.ceil(covering), sharpScale(room, frame, Infinity));
      return this.split(1)[0].draw(frame, scale, longest > SNUG_TILES ? focusOf(0) : middle);
    }
    const smallest = Math.max(1, SMALLEST_IN_PLAY * devicePixelRatio);
    if (view.screen === "levels" || view.screen === "briefing") {
      return this.split(1)[0].draw(frame, sharpScale(room, frame, longest > PREVIEW_TILES ? smallest : 0), focusOf(0));
    }
    const people = view.seats.filter(({ bot }) => !bot).map(({ label }) => label.seat);
    // Several people would rather share a map that is a little too small than have the stage split between them.
    const least = longest <= SNUG_TILES ? 0 : people.length > 1 ? SMALLEST_IN_PLAY * devicePixelRatio : smallest;
    const screens = this.split(fittingScale(room, frame) < least ? Math.max(1, people.length) : 1);
    for (const [index, screen] of screens.entries()) {
      screen.draw(frame, sharpScale(screen.room, frame, least), focusOf(people[index]));
    }
  }

  /** Divides the stage into `count` views. @param {number} count */
  split(count) {
    while (this.screens.length > count) this.screens.pop()?.canvas.parentElement?.remove();
    while (this.screens.length < count) {
      const canvas = document.createElement("canvas");
      this.element.append(make("div", "view", canvas));
      this.screens.push(new Screen(canvas, this.art));
    }
    return this.screens;
  }
}
