// The pictures of a game, as the `art` message of docs/protocol.md describes them.

/** @typedef {{png: string, sprites: {name: string, times: number[]}[], cells: number[][][][]}} Sheet */

export const TILE = 32;
/** The kinds of phase. The third is the progress through one showing. */
export const [LOOP, STEP] = [0, 1];
export const WHOLE_TILE = [0, 0, TILE, TILE];
const COLUMNS = 16;

/** @param {number} width @param {number} height */
export function newContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  return context;
}

export class Art {
  /** @param {Sheet} sheet */
  static async load(sheet) {
    const image = new Image();
    image.src = `data:image/png;base64,${sheet.png}`;
    await image.decode();
    return new Art(sheet, await createImageBitmap(image));
  }

  /** @param {Sheet} sheet @param {ImageBitmap} image */
  constructor(sheet, image) {
    this.sprites = sheet.sprites;
    this.cells = sheet.cells;
    this.image = image;
    let count = 0;
    /** Each sprite's first picture. */
    this.firsts = sheet.sprites.map(({ times }) => (count += times.length) - times.length);
    /** The sprites that terrain is made of. -1 is the frame's open ground. */
    this.terrainSprites = [...new Set(sheet.cells.flat(2).map(([sprite]) => sprite))];
  }

  /** The picture of `sprite` at a phase, or -1 if it has none. @param {number} sprite @param {number} kind @param {number} phase */
  pictureOf(sprite, kind, phase) {
    const times = this.sprites[sprite]?.times;
    if (!times?.length) return -1;
    let index = kind === STEP ? phase % times.length : (phase * times.length) >> 8;
    if (kind === LOOP) {
      let left = phase % Math.max(1, times.reduce((sum, time) => sum + time));
      index = Math.max(0, times.findIndex((time) => (left -= time) < 0));
    }
    return this.firsts[sprite] + index;
  }

  /**
   * Draws the `crop` of `picture`, whose top left goes to `x`, `y`.
   * @param {CanvasRenderingContext2D} context @param {number} picture
   * @param {number} x @param {number} y @param {number[]} crop
   */
  copy(context, picture, x, y, [left, top, width, height]) {
    if (picture < 0) return;
    const [column, row] = [picture % COLUMNS, Math.floor(picture / COLUMNS)];
    context.drawImage(this.image, column * TILE + left, row * TILE + top, width, height, x + left, y + top, width, height);
  }

  /** The first picture of `sprite`, to put beside text. @param {number} sprite */
  icon(sprite) {
    const context = newContext(TILE, TILE);
    this.copy(context, this.pictureOf(sprite, STEP, 0), 0, 0, WHOLE_TILE);
    context.canvas.className = "icon";
    return context.canvas;
  }
}
