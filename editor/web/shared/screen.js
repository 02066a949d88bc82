// Draws a frame into an element, as large and as sharp as it fits. It knows no rule of the game.

import { LOOP, TILE, newContext } from "./art.js";
import { CANOPY, FLOOR, Terrain } from "./terrain.js";

/**
 * What is drawn. `terrain` changes whenever `cells` does. `lists` has the rows of docs/protocol.md: sprites, sprites
 * above the canopy, and focuses. A row may go on with how far it moved in the last tick, of which the part `lag` is
 * still to be shown.
 * @typedef {{clock: number, floor: number, width: number, height: number, terrain: number, cells: Uint16Array,
 *   lists: number[][][], lag?: number}} Picture
 */

export const [ROW_ID, ROW_MOVED] = [5, 11];
/** A whole number of display pixels to a map pixel is sharpest, and is used down to this part of the largest size. */
const WHOLE_SCALE_FILL = 0.7;
/** About how many tiles a scrolling view shows along its shorter side, and its least scale in CSS pixels. */
const [SCROLLING_TILES, SMALLEST_SCROLLING] = [18, 0.6];
/** The side of a square that holds a sprite at any angle. */
const TURNED = 48;

/** How many display pixels a map pixel takes when all of `frame` just fits in `room`. @param {number[]} room @param {Picture} frame */
export function fittingScale(room, frame) {
  return (Math.min(room[0] / frame.width, room[1] / frame.height) * devicePixelRatio) / TILE;
}

/**
 * The scale that shows the whole map, or one to scroll at if that would be below `smallest`.
 * @param {number[]} room @param {Picture} frame @param {number} smallest
 */
export function sharpScale(room, frame, smallest) {
  const most = fittingScale(room, frame);
  const scrolling = Math.max(Math.min(...room) / (SCROLLING_TILES * TILE), SMALLEST_SCROLLING);
  if (most < smallest) return Math.max(1, Math.round(scrolling * devicePixelRatio));
  return Math.floor(most) >= WHOLE_SCALE_FILL * most ? Math.floor(most) : most;
}

export class Screen {
  /** @param {HTMLCanvasElement} canvas @param {import("./art.js").Art} art */
  constructor(canvas, art) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.art = art;
    this.terrain = new Terrain(art);
    this.turned = newContext(TURNED, TURNED);
    /** The map pixel that the view follows. */
    this.centre = [0, 0];
    this.placement = "";
  }

  /** The size of the canvas's parent, in CSS pixels. */
  get room() {
    const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (this.canvas.parentElement);
    return [clientWidth, clientHeight];
  }

  /**
   * Draws `frame` with `scale` display pixels to a map pixel. Where it does not fit, the view follows the row `focus`.
   * @param {Picture} frame @param {number} scale @param {number[]} [focus]
   */
  draw(frame, scale, focus) {
    const { room, context } = this;
    if (!room[0] || !room[1]) return;
    const map = [frame.width * TILE, frame.height * TILE];
    const size = map.map((side, axis) => Math.min(side, Math.ceil((room[axis] * devicePixelRatio) / scale)));
    // Enlarged by a whole number and then smoothed down, pixels stay sharp and all of one size.
    const zoom = Math.ceil(scale);
    this.place(room, size, scale, zoom);

    const position = (/** @type {number[]} */ row, /** @type {number} */ axis) =>
      Math.round((row[axis] - (row[ROW_MOVED + axis] ?? 0) * (frame.lag ?? 0)) * zoom) / zoom;
    if (focus) this.centre = [position(focus, 0), position(focus, 1)];
    const [left, top] = size.map((side, axis) => Math.max(0, Math.min(this.centre[axis] - (side >> 1), map[axis] - side)));
    const now = Math.floor((frame.clock * 1000) / 60);
    this.terrain.update(frame, [left, top, ...size], now);

    context.imageSmoothingEnabled = false;
    context.setTransform(zoom, 0, 0, zoom, -Math.round(left * zoom), -Math.round(top * zoom));
    context.clearRect(left, top, size[0], size[1]);
    for (const layer of [FLOOR, CANOPY]) {
      this.terrain.draw(context, layer);
      for (const row of frame.lists[layer]) {
        const [x, y] = [position(row, 0), position(row, 1)];
        const isInView = x > left - TURNED && y > top - TURNED && x < left + size[0] + TILE && y < top + size[1] + TILE;
        if (isInView) this.drawSprite(row, x, y, now);
      }
    }
  }

  /** Sizes the canvas and centres it. @param {number[]} room @param {number[]} size @param {number} scale @param {number} zoom */
  place(room, size, scale, zoom) {
    if (this.placement === (this.placement = `${room} ${size} ${scale} ${devicePixelRatio}`)) return;
    Object.assign(this.canvas, { width: size[0] * zoom, height: size[1] * zoom });
    const shown = size.map((side) => Math.round(side * scale));
    const margins = shown.map((side, axis) => Math.floor((room[axis] * devicePixelRatio - side) / 2));
    const [width, height, left, top] = [...shown, ...margins].map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(this.canvas.style, { width, height, left, top, imageRendering: scale === zoom ? "pixelated" : "auto" });
  }

  /** @param {number[]} row @param {number} x @param {number} y @param {number} now */
  drawSprite([, , phase, angle, sprite, , kind, ...crop], x, y, now) {
    const { art, context, turned } = this;
    const picture = art.pictureOf(sprite, kind, (kind === LOOP ? now + phase : phase) >>> 0);
    if (angle % 360 === 0) return art.copy(context, picture, x, y, crop);
    const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
    if (angle % 90 === 0) {
      context.save();
      context.transform(Math.round(cos), Math.round(sin), -Math.round(sin), Math.round(cos), x + TILE / 2, y + TILE / 2);
      art.copy(context, picture, -TILE / 2, -TILE / 2, crop);
      return context.restore();
    }
    // Any other angle is turned at the map's own size first, so that its pixels line up with the map's.
    turned.resetTransform();
    turned.clearRect(0, 0, TURNED, TURNED);
    turned.setTransform(cos, sin, -sin, cos, TURNED / 2, TURNED / 2);
    art.copy(turned, picture, -TILE / 2, -TILE / 2, crop);
    context.drawImage(turned.canvas, x - (TURNED - TILE) / 2, y - (TURNED - TILE) / 2);
  }
}
