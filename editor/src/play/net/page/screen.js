// Draws frames. It knows pictures and pixels, and no rule of the game.

/** @typedef {{png: string, sprites: {name: string, times: number[]}[], cells: number[][][][]}} Art */
/** @typedef {import("./frame.js").Frame} Frame */

const [TILE, QUARTER, COLUMNS] = [32, 16, 16];
const [LOOP, STEP] = [0, 1];
/** A map that would have to shrink more than this scrolls instead. */
const SMALLEST_SCALE = 0.45;

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function cleared(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.clearRect(0, 0, width, height);
  return context;
}

export class Screen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** One pixel to a pixel of the map. */
    this.picture = document.createElement("canvas");
    this.layers = [0, 1].map(() => document.createElement("canvas"));
    this.layersShow = "";
    this.image = new Image();
    /** @type {Art | null} */
    this.art = null;
    /** @type {number[]} Each sprite's first picture. */
    this.firsts = [];
    /** @type {number[]} */
    this.terrainSprites = [];
    this.centre = [0, 0];
  }

  /** @param {Art} art */
  async load(art) {
    const image = new Image();
    image.src = `data:image/png;base64,${art.png}`;
    await image.decode();
    let count = 0;
    this.firsts = art.sprites.map(({ times }) => (count += times.length) - times.length);
    this.terrainSprites = [...new Set(art.cells.flat(2).map(([sprite]) => sprite))];
    [this.image, this.art, this.layersShow] = [image, art, ""];
  }

  /** The picture of `sprite` at a phase, or -1. @param {number} sprite @param {number} kind @param {number} phase */
  pictureOf(sprite, kind, phase) {
    const times = this.art?.sprites[sprite]?.times;
    if (!times?.length) return -1;
    let index = kind === STEP ? phase % times.length : (phase * times.length) >> 8;
    if (kind === LOOP) {
      let left = phase % Math.max(1, times.reduce((sum, time) => sum + time));
      index = Math.max(0, times.findIndex((time) => (left -= time) < 0));
    }
    return this.firsts[sprite] + index;
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {number} picture
   * @param {number} x @param {number} y @param {number[]} crop
   */
  copy(context, picture, x, y, [left, top, width, height]) {
    if (picture < 0) return;
    const [column, row] = [picture % COLUMNS, Math.floor(picture / COLUMNS)];
    context.drawImage(this.image, column * TILE + left, row * TILE + top, width, height, x + left, y + top, width, height);
  }

  /** @param {Frame} frame @param {number[]} view @param {number} now */
  drawTerrain(frame, view, now) {
    /** @param {number} sprite */
    const present = (sprite) => this.pictureOf(sprite < 0 ? frame.floor : sprite, LOOP, now);
    const pictures = new Map(this.terrainSprites.map((sprite) => [sprite, present(sprite)]));
    const shows = `${frame.terrain} ${view} ${[...pictures]}`;
    if (shows === this.layersShow) return;
    this.layersShow = shows;
    const [left, top, width, height] = view;
    this.layers.forEach((canvas, layer) => {
      const context = cleared(canvas, width, height);
      for (let y = Math.floor(top / QUARTER); y * QUARTER < top + height; y++) {
        for (let x = Math.floor(left / QUARTER); x * QUARTER < left + width; x++) {
          for (const [sprite, px, py, w, h] of this.art?.cells[frame.cells[y * 2 * frame.width + x]]?.[layer] ?? []) {
            const crop = [px + (x & 1) * QUARTER, py + (y & 1) * QUARTER, w, h];
            this.copy(context, pictures.get(sprite) ?? -1, (x >> 1) * TILE - left, (y >> 1) * TILE - top, crop);
          }
        }
      }
    });
  }

  /** Draws `frame`, following the row `focus` where the map is too large. @param {Frame} frame @param {number[]} [focus] */
  draw(frame, focus) {
    const stage = /** @type {HTMLElement} */ (this.canvas.parentElement);
    const [room, map] = [[stage.clientWidth, stage.clientHeight], [frame.width * TILE, frame.height * TILE]];
    if (!room[0] || !room[1]) return;
    // In the display's own pixels. A whole number is sharpest, and is worth a small margin.
    const most = Math.min(room[0] / map[0], room[1] / map[1]) * devicePixelRatio;
    let scale = Math.floor(most) > 0.85 * most ? Math.floor(most) : most;
    if (most < SMALLEST_SCALE * devicePixelRatio) scale = Math.max(1, Math.round(devicePixelRatio));
    const [width, height] = map.map((side, axis) => Math.min(side, Math.round((room[axis] * devicePixelRatio) / scale)));
    this.centre = focus ?? this.centre;
    const [left, top] = [width, height].map((side, axis) => {
      return Math.max(0, Math.min(this.centre[axis] - (side >> 1), map[axis] - side));
    });

    const now = Math.floor((frame.clock * 1000) / 60);
    this.drawTerrain(frame, [left, top, width, height], now);
    const context = cleared(this.picture, width, height);
    this.layers.forEach((layer, index) => {
      context.drawImage(layer, 0, 0);
      for (const [x, y, phase, angle, sprite, , kind, ...crop] of frame.lists[index]) {
        context.translate(x - left + TILE / 2, y - top + TILE / 2);
        context.rotate((angle * Math.PI) / 180);
        this.copy(context, this.pictureOf(sprite, kind, (kind === LOOP ? now + phase : phase) >>> 0), -TILE / 2, -TILE / 2, crop);
        context.resetTransform();
      }
    });

    // Enlarged by a whole number and then smoothed down, pixels stay sharp and all of one size.
    const zoom = Math.ceil(scale);
    cleared(this.canvas, width * zoom, height * zoom).drawImage(this.picture, 0, 0, width * zoom, height * zoom);
    const size = [width, height].map((side) => (side * scale) / devicePixelRatio);
    const [x, y] = size.map((side, axis) => Math.floor((room[axis] - side) / 2));
    Object.assign(this.canvas.style, { left: `${x}px`, top: `${y}px`, width: `${size[0]}px`, height: `${size[1]}px` });
  }
}
