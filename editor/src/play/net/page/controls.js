// Keyboard, touch and gamepad, as one set of held buttons.

const [UP, RIGHT, DOWN, LEFT, FIRE] = [1, 2, 4, 8, 16];
/** @type {Record<string, number>} By their place on the keyboard, whatever its layout. */
const KEYS = {
  ArrowUp: UP, ArrowRight: RIGHT, ArrowDown: DOWN, ArrowLeft: LEFT, Space: FIRE,
  KeyW: UP, KeyD: RIGHT, KeyS: DOWN, KeyA: LEFT, KeyF: FIRE,
};
const PAD_BUTTONS = [[12, UP], [15, RIGHT], [13, DOWN], [14, LEFT], [0, FIRE], [1, FIRE], [2, FIRE], [7, FIRE]];

/** The buttons of a finger or stick this far off centre. @param {number} x @param {number} y @param {number} least @param {boolean} diagonals */
function direction(x, y, least, diagonals) {
  if (Math.hypot(x, y) < least) return 0;
  const [across, along] = [x > 0 ? RIGHT : LEFT, y > 0 ? DOWN : UP];
  const [wide, tall] = [Math.abs(x), Math.abs(y)];
  if (diagonals && 2 * Math.min(wide, tall) > Math.max(wide, tall)) return across | along;
  return wide > tall ? across : along;
}

export class Controls {
  /** @param {HTMLElement} pad @param {HTMLElement} fire @param {() => void} changed */
  constructor(pad, fire, changed) {
    /** @type {Map<string, number>} What each key, finger and gamepad holds. */
    this.sources = new Map();
    this.held = 0;
    /** Whether the level takes two directions at once. */
    this.diagonals = false;
    this.changed = () => {
      [...pad.children, fire].forEach((element, bit) => element.classList.toggle("down", !!((this.held >> bit) & 1)));
      changed();
    };
    addEventListener("keydown", (event) => {
      const target = /** @type {HTMLElement} */ (event.target);
      const isTaken = target.matches("input, select") || (event.code === "Space" && target.matches("button"));
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.code]) return;
      event.preventDefault();
      this.set(event.code, KEYS[event.code]);
    });
    addEventListener("keyup", ({ code }) => this.set(code, 0));
    addEventListener("blur", () => [...this.sources.keys()].forEach((source) => this.set(source, 0)));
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
      this.set(element.id, buttons(event));
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && this.set(element.id, buttons(event));
    element.onpointerup = element.onpointercancel = () => this.set(element.id, 0);
    element.oncontextmenu = (event) => event.preventDefault();
  }

  pollGamepads() {
    let held = 0;
    // Some browsers offer gamepads on secure pages only.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (!pad) continue;
      held |= direction(pad.axes[0] ?? 0, pad.axes[1] ?? 0, 0.5, this.diagonals);
      for (const [index, button] of PAD_BUTTONS) held |= pad.buttons[index]?.pressed ? button : 0;
    }
    this.set("gamepad", held);
  }

  /** @param {string} source @param {number} buttons */
  set(source, buttons) {
    this.sources.set(source, buttons);
    const held = [...this.sources.values()].reduce((all, some) => all | some);
    if (held === this.held) return;
    this.held = held;
    this.changed();
  }
}
