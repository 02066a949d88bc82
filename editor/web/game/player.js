// The runtime, as WebAssembly. runtime/player/src/lib.rs documents each function that this calls.

/** @typedef {{seat: number | null, sprite: number | null, text: string}} Label */
/** @typedef {{label: string, value: string}} Figure */
/**
 * @typedef {{caption: string, heading: string, lines: string[], columns: Label[], rows: [Label, string[]][],
 *   controls: {hint: string, others: string, seats: Label[]} | null, choices: string[][], selected: number}} Card
 */
/**
 * @typedef {{screen: string, place: string, level: string, diagonals: boolean, ready: boolean, card: Card | null,
 *   figures: Figure[], seats: {label: Label, bot: boolean, figures: Figure[]}[], open: Label | null}} View
 */

const ROW_LENGTH = 13;

/** Undoes `base85` in editor/src/files/publish/page.rs. @param {string} text */
function fromBase85(text) {
  const [FIRST, SKIPPED] = [40, 60];
  const digits = new TextEncoder().encode(text).subarray(text.indexOf(" ") + 1);
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0; at < digits.length; ) {
    let word = 0;
    for (const end = at + 5; at < end; at++) word = word * 85 + digits[at] - FIRST - (digits[at] > SKIPPED ? 1 : 0);
    words.setUint32((at / 5) * 4 - 4, word, true);
  }
  return new Uint8Array(words.buffer, 0, parseInt(text));
}

export class Player {
  /** @param {string} code The gzipped WebAssembly, in base 85. @param {string} pack The levels, in base 85. */
  static async load(code, pack) {
    const unzipped = new Blob([fromBase85(code)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { instance } = await WebAssembly.instantiate(await new Response(unzipped).arrayBuffer());
    return new Player(instance.exports, fromBase85(pack));
  }

  /** @param {WebAssembly.Exports} exports @param {Uint8Array} pack */
  constructor(exports, pack) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.call = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.send(pack);
    /** Tells this game from others in storage. */
    this.identity = this.text(this.call.load());
  }

  /** @param {Uint8Array} bytes */
  send(bytes) {
    const address = this.call.input(bytes.length);
    new Uint8Array(this.memory.buffer).set(bytes, address >>> 0);
  }

  /** A copy of what the last call gave. A negative `length` is that of an error's text. @param {number} length */
  bytes(length) {
    const bytes = new Uint8Array(this.memory.buffer, this.call.output() >>> 0, Math.abs(length)).slice();
    if (length < 0) throw new Error(new TextDecoder().decode(bytes));
    return bytes;
  }

  /** @param {number} length */
  text(length) {
    return new TextDecoder().decode(this.bytes(length));
  }

  /** Takes up stored progress, and gives whether it may be replaced. @param {string} progress */
  restore(progress) {
    this.send(new TextEncoder().encode(progress));
    return !!this.call.restore();
  }

  /** @param {Uint8Array | ArrayBuffer} replay */
  verify(replay) {
    this.send(new Uint8Array(replay));
    return JSON.parse(this.text(this.call.verify()));
  }

  /** The present picture. Its cells are valid until the next call. `scene` changes with every new picture. */
  picture() {
    const address = this.call.picture() >>> 0;
    const numbers = new Int32Array(this.memory.buffer, address);
    const [scene, lag, clock, floor, width, height, terrain, cellsAt] = numbers;
    let at = 8;
    const row = () => Array.from(numbers.subarray(at, (at += ROW_LENGTH)));
    const rows = () => Array.from({ length: numbers[at++] }, row);
    const cells = new Uint16Array(this.memory.buffer, cellsAt >>> 0, 4 * width * height);
    return { scene, lag: lag / 1000, clock, floor, width, height, terrain, cells, lists: [rows(), rows(), rows()] };
  }
}
