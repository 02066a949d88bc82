// Reads the binary frames of docs/protocol.md.

/** @typedef {{seat: number | null, label: string, value: number, tally: boolean}} Stat */

const FIELDS = 11;
const [COPY, EDIT, JUMP] = [0, 1, 3];
const utf8 = new TextDecoder();

/** @param {number} number */
const unzigzag = (number) => (number >>> 1) ^ -(number & 1);

/** @param {number[][]} old @param {() => number} next */
function readRows(old, next) {
  const rows = [];
  let cursor = 0;
  for (let number; (number = next()); ) {
    const [operation, argument] = [number & 3, number >>> 2];
    if (operation === JUMP) {
      cursor += unzigzag(argument);
    } else if (operation === COPY) {
      for (let count = 0; count < argument; count++) rows.push(old[cursor++]);
    } else {
      /** @type {number[]} */
      const from = operation === EDIT ? old[cursor++] : (rows[rows.length - 1] ?? Array(FIELDS).fill(0));
      rows.push(from.map((value, field) => ((argument >> field) & 1 ? (value + unzigzag(next())) | 0 : value)));
    }
  }
  return rows;
}

export class Frame {
  constructor() {
    this.tick = this.clock = this.floor = this.width = this.height = 0;
    /** The sounds of this tick, one bit for each. */
    this.sounds = 0;
    this.cells = new Uint16Array();
    /** Rises whenever the terrain changes. */
    this.terrain = 0;
    /** @type {number[][][]} Sprites, sprites above the canopy, and each seat's focus. */
    this.lists = [[], [], []];
    /** @type {Stat[]} */
    this.hud = [];
  }

  /** @param {Uint8Array} bytes */
  apply(bytes) {
    let at = 0;
    const next = () => {
      for (let number = 0, shift = 0; ; shift += 7) {
        number |= (bytes[at] & 127) << shift;
        if (!(bytes[at++] & 128)) return number >>> 0;
      }
    };
    if (next() === 1) {
      [this.width, this.height, this.lists] = [next(), next(), [[], [], []]];
      this.cells = new Uint16Array(4 * this.width * this.height);
      this.terrain++;
    }
    [this.tick, this.clock, this.floor] = [next(), next(), next()];
    for (let cell = 0, length; (length = next()); cell += length) {
      cell += next();
      this.cells.fill(next(), cell, cell + length);
      this.terrain++;
    }
    this.lists = this.lists.map((old) => readRows(old, next));
    this.hud.length = next();
    for (let number; (number = next()); ) {
      const [owner, value, length] = [next(), next(), next()];
      const label = utf8.decode(bytes.subarray(at, (at += length)));
      this.hud[number - 1] = { seat: owner >> 1 ? (owner >> 1) - 1 : null, label, value, tally: (owner & 1) === 1 };
    }
    this.sounds = at < bytes.length ? next() : 0;
  }
}
