// Keeps the terrain drawn in square chunks. A frame then copies a few chunks, and redraws only tiles that changed.

import { LOOP, TILE, WHOLE_TILE, newContext } from "./art.js";

/** @typedef {import("./art.js").Art} Art */
/** @typedef {import("./screen.js").Picture} Picture */

export const [FLOOR, CANOPY] = [0, 1];
const QUARTER = TILE / 2;
const CHUNK_TILES = 8;
const CHUNK = CHUNK_TILES * TILE;
/** How many chunks outside the view are kept. */
const SPARE_CHUNKS = 48;

class Chunk {
  /** @param {number} column @param {number} row */
  constructor(column, row) {
    this.column = column;
    this.row = row;
    /** @type {(CanvasRenderingContext2D | undefined)[]} The floor and the canopy, each made when first needed. */
    this.layers = [];
    /** The four cell codes that each tile shows. */
    this.codes = new Int32Array(4 * CHUNK_TILES ** 2).fill(-1);
    /** @type {Map<number, number>} The picture that each terrain sprite shows. */
    this.pictures = new Map();
    this.terrain = -1;
  }

  /** @param {Art} art @param {Picture} frame @param {Map<number, number>} pictures */
  update(art, frame, pictures) {
    if (this.terrain === frame.terrain && this.pictures === pictures) return;
    const isStale = (/** @type {number[]} */ [sprite]) => this.pictures.get(sprite) !== pictures.get(sprite);
    const staleCodes = art.cells.map(([floor, canopy]) => floor.some(isStale) || canopy.some(isStale));
    [this.terrain, this.pictures] = [frame.terrain, pictures];
    const stride = 2 * frame.width;
    for (let tile = 0; tile < CHUNK_TILES ** 2; tile++) {
      const [x, y] = [this.column * CHUNK_TILES + (tile % CHUNK_TILES), this.row * CHUNK_TILES + Math.floor(tile / CHUNK_TILES)];
      if (x >= frame.width || y >= frame.height) continue;
      let hasChanged = false;
      for (let quarter = 0; quarter < 4; quarter++) {
        const code = frame.cells[(2 * y + (quarter >> 1)) * stride + 2 * x + (quarter & 1)];
        hasChanged ||= staleCodes[code] || this.codes[4 * tile + quarter] !== code;
        this.codes[4 * tile + quarter] = code;
      }
      if (hasChanged) this.drawTile(art, tile);
    }
  }

  /** @param {Art} art @param {number} tile */
  drawTile(art, tile) {
    const [x, y] = [(tile % CHUNK_TILES) * TILE, Math.floor(tile / CHUNK_TILES) * TILE];
    const codes = this.codes.subarray(4 * tile, 4 * tile + 4);
    const isUniform = codes.every((code) => code === codes[0]);
    for (const layer of [FLOOR, CANOPY]) {
      this.layers[layer]?.clearRect(x, y, TILE, TILE);
      for (let quarter = 0; quarter < 4; quarter++) {
        const parts = art.cells[codes[quarter]]?.[layer] ?? [];
        const isWhole = isUniform && parts.every(([, , , width, height]) => width === QUARTER && height === QUARTER);
        for (const [sprite, left, top, width, height] of parts) {
          const crop = isWhole ? WHOLE_TILE : [left + (quarter & 1) * QUARTER, top + (quarter >> 1) * QUARTER, width, height];
          art.copy((this.layers[layer] ??= newContext(CHUNK, CHUNK)), this.pictures.get(sprite) ?? -1, x, y, crop);
        }
        if (isWhole) break;
      }
    }
  }
}

export class Terrain {
  /** @param {Art} art */
  constructor(art) {
    this.art = art;
    /** @type {Map<string, Chunk>} The most recently seen come last. */
    this.chunks = new Map();
    /** @type {Chunk[]} */
    this.visible = [];
    /** @type {Map<number, number>} */
    this.pictures = new Map();
    this.size = "";
  }

  /** Brings the chunks in `view` up to date. @param {Picture} frame @param {number[]} view @param {number} now */
  update(frame, [left, top, width, height], now) {
    if (this.size !== (this.size = `${frame.width} ${frame.height}`)) this.chunks.clear();
    const { art } = this;
    const pictureOf = (/** @type {number} */ sprite) => art.pictureOf(sprite < 0 ? frame.floor : sprite, LOOP, now);
    if (art.terrainSprites.some((sprite) => this.pictures.get(sprite) !== pictureOf(sprite))) {
      this.pictures = new Map(art.terrainSprites.map((sprite) => [sprite, pictureOf(sprite)]));
    }
    this.visible = [];
    for (let row = Math.floor(top / CHUNK); row * CHUNK < top + height; row++) {
      for (let column = Math.floor(left / CHUNK); column * CHUNK < left + width; column++) {
        const key = `${column} ${row}`;
        const chunk = this.chunks.get(key) ?? new Chunk(column, row);
        this.chunks.delete(key);
        this.chunks.set(key, chunk);
        chunk.update(art, frame, this.pictures);
        this.visible.push(chunk);
      }
    }
    for (const key of this.chunks.keys()) {
      if (this.chunks.size <= this.visible.length + SPARE_CHUNKS) break;
      this.chunks.delete(key);
    }
  }

  /** Draws one layer of the chunks in view, in the map's own pixels. @param {CanvasRenderingContext2D} context @param {number} layer */
  draw(context, layer) {
    for (const { layers, column, row } of this.visible) {
      const canvas = layers[layer]?.canvas;
      if (canvas) context.drawImage(canvas, column * CHUNK, row * CHUNK);
    }
  }
}
