// Keyboard, touch and gamepads, as the buttons that each seat holds.

export const [UP, RIGHT, DOWN, LEFT, FIRE] = [1, 2, 4, 8, 16];
/** A gamepad's Start. It is no button of a match. */
export const MENU = 32;
const SEATS = 4;

/** Each seat's keys for up, right, down, left and fire, by their place on the keyboard whatever its layout. */
export const KEY_SETS = [
  [["ArrowUp"], ["ArrowRight"], ["ArrowDown"], ["ArrowLeft"], ["Space"]],
  [["KeyW"], ["KeyD"], ["KeyS"], ["KeyA"], ["KeyF"]],
  [["KeyI"], ["KeyL"], ["KeyK"], ["KeyJ"], ["KeyH"]],
  ["8", "6", "2", "4", "0"].map((digit) => [`Numpad${digit}`, `Digit${digit}`]),
];
/** Buttons of the standard gamepad layout, by index. */
const PAD_BUTTONS = [[12, UP], [15, RIGHT], [13, DOWN], [14, LEFT], [0, FIRE], [1, FIRE], [2, FIRE], [7, FIRE], [9, MENU]];

/** The buttons of a finger or stick this far off centre. @param {number} x @param {number} y @param {number} least @param {boolean} diagonals */
function direction(x, y, least, diagonals) {
  if (Math.hypot(x, y) < least) return 0;
  const [across, along] = [x > 0 ? RIGHT : LEFT, y > 0 ? DOWN : UP];
  const [wide, tall] = [Math.abs(x), Math.abs(y)];
  if (diagonals && 2 * Math.min(wide, tall) > Math.max(wide, tall)) return across | along;
  return wide > tall ? across : along;
}

/** A frame on another site may forbid gamepads, and some browsers offer them on secure pages only. */
function connectedGamepads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => !!pad);
  } catch {
    return [];
  }
}

export class Controls {
  /**
   * @param {{pad: HTMLElement, fire: HTMLElement, isShared: boolean, changed: (seat: number, before: number) => void}} options
   *   Where the device `isShared`, each set of keys and each gamepad has a seat of its own. Otherwise all work seat 0.
   */
  constructor({ pad, fire, isShared, changed }) {
    /** @type {Map<string, number>[]} For each seat, what each key, finger and gamepad holds. */
    this.sources = Array.from({ length: SEATS }, () => new Map());
    /** The buttons that each seat holds. */
    this.held = this.sources.map(() => 0);
    /** Whether the level takes two directions at once. */
    this.diagonals = false;
    this.isShared = isShared;
    this.lights = [...pad.children, fire];
    this.changed = changed;

    /** @type {Map<string, number[]>} The seat and the button of each key. */
    const keys = new Map();
    for (const [seat, set] of KEY_SETS.slice(0, isShared ? SEATS : 2).entries()) {
      for (const [bit, codes] of set.entries()) for (const code of codes) keys.set(code, [isShared ? seat : 0, 1 << bit]);
    }
    addEventListener("keydown", (event) => {
      const [target, key] = [/** @type {HTMLElement} */ (event.target), keys.get(event.code)];
      const isTaken = (target.matches("input, select") && target === document.activeElement) || (event.code === "Space" && target.matches("button:not(.choice)"));
      if (!key || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.set(key[0], event.code, key[1]);
    });
    addEventListener("keyup", (event) => {
      const key = keys.get(event.code);
      if (!key || !this.sources[key[0]].get(event.code)) return;
      // Firefox would click the focused button when Space comes up.
      event.preventDefault();
      this.set(key[0], event.code, 0);
    });
    addEventListener("blur", () => {
      for (const [seat, sources] of this.sources.entries()) for (const source of sources.keys()) this.set(seat, source, 0);
    });
    this.touch(fire, () => FIRE);
    this.touch(pad, ({ clientX, clientY }) => {
      const { x, y, width, height } = pad.getBoundingClientRect();
      return direction(clientX - x - width / 2, clientY - y - height / 2, width / 12, this.diagonals);
    });
  }

  /** @param {HTMLElement} element @param {(event: PointerEvent) => number} buttons */
  touch(element, buttons) {
    element.onpointerdown = (event) => {
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      this.set(0, element.id, buttons(event));
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && this.set(0, element.id, buttons(event));
    element.onpointerup = element.onpointercancel = () => this.set(0, element.id, 0);
    element.oncontextmenu = (event) => event.preventDefault();
  }

  /** Reads the gamepads, which take the seats in order. */
  pollGamepads() {
    const held = this.held.map(() => 0);
    for (const [order, pad] of connectedGamepads().slice(0, SEATS).entries()) {
      const seat = this.isShared ? order : 0;
      held[seat] |= direction(pad.axes[0] ?? 0, pad.axes[1] ?? 0, 0.5, this.diagonals);
      for (const [index, button] of PAD_BUTTONS) held[seat] |= pad.buttons[index]?.pressed ? button : 0;
    }
    for (const [seat, buttons] of held.entries()) this.set(seat, "gamepad", buttons);
  }

  /** @param {number} seat @param {string} source @param {number} buttons */
  set(seat, source, buttons) {
    const [sources, before] = [this.sources[seat], this.held[seat]];
    if ((sources.get(source) ?? 0) === buttons) return;
    sources.set(source, buttons);
    this.held[seat] = [...sources.values()].reduce((all, some) => all | some);
    if (this.held[seat] === before) return;
    for (const [bit, light] of this.lights.entries()) light.classList.toggle("down", !!((this.held[0] >> bit) & 1));
    this.changed(seat, before);
  }
}
