// Joins the parts of a published game: the controls feed the runtime, which says what to draw and what to show.

import { Art } from "../shared/art.js";
import { Controls, DOWN, FIRE, LEFT, MENU, RIGHT, UP } from "../shared/controls.js";
import { byId, keepKeysInGame, make, offerFullScreen, stored } from "../shared/dom.js";
import { Speaker } from "../shared/speaker.js";
import { Panels } from "./panels.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";

/** For this long after a match, presses of Fire that come as fast as in a fight do not skip its result. */
const [RESULT_GUARD_MS, FIGHT_PACE_MS] = [1000, 500];
/** How long the browser gets to start a download. */
const DOWNLOAD_MS = 60000;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

class App {
  /** @param {Player} player @param {Art} art */
  constructor(player, art) {
    this.player = player;
    this.call = player.call;
    this.stage = new Stage(byId("stage"), art);
    this.panels = new Panels(art, (choice) => this.act(() => this.call.select(choice)));
    this.speaker = new Speaker(byId("mute"), async (sound) => player.bytes(this.call.sound(sound)).buffer);
    const changed = (/** @type {number} */ seat, /** @type {number} */ before) => this.buttonsChanged(seat, before);
    this.controls = new Controls({ pad: byId("pad"), fire: byId("fire"), isShared: true, changed });

    this.storageKey = `tankyard:${player.identity}`;
    this.maySave = player.restore(stored(() => localStorage, this.storageKey) ?? "");
    this.viewJson = this.drawn = "";
    /** @type {import("./player.js").View} */
    this.view = JSON.parse(player.text(this.call.view()));
    this.lastFrame = this.endedAt = this.firedAt = -Infinity;
    /** The screen that a finger or the mouse last went down on. */
    this.touchedScreen = "";
    this.listen();
    this.refresh();
  }

  listen() {
    const pause = () => this.act(() => this.call.pause());
    byId("pause").onclick = pause;
    offerFullScreen(byId("full"));
    keepKeysInGame();
    addEventListener("blur", pause);
    document.addEventListener("visibilitychange", () => document.hidden && pause());
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("pointerdown", ({ pointerType }) => {
      // Inside another site's frame, the keys go to whichever document has the focus.
      window.focus();
      this.touchedScreen = this.view.screen;
      if (pointerType === "touch") document.body.classList.add("touch");
    }, true);
    addEventListener("click", (event) => this.click(event));
    // Another tab with the same game may have got further.
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.storageKey || !newValue || this.view.screen !== "title") return;
      this.act(() => (this.maySave = this.player.restore(newValue)));
    });
    document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
    window.focus();
  }

  /** The keys that belong to no seat. @param {KeyboardEvent} event */
  keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    document.body.classList.remove("touch");
    const isOnTool = /** @type {HTMLElement} */ (event.target).matches("button:not(.choice)");
    if (event.key === "Enter" && !isOnTool) {
      event.preventDefault();
      if (!event.repeat) this.confirm();
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      event.preventDefault();
      const content = document.querySelector(".content");
      content?.scrollBy(0, (event.key === "PageUp" ? -0.8 : 0.8) * content.clientHeight);
    } else if (event.repeat) {
      const steps = { ArrowUp: -1, ArrowDown: 1 }[event.code];
      if (steps && this.view.screen === "levels") this.act(() => this.call.select_by(steps));
    } else if (event.key === "Escape" || (event.code === "KeyP" && ["playing", "paused"].includes(this.view.screen))) {
      this.act(() => this.call.back());
    } else if (event.key.toLowerCase() === "m") {
      this.speaker.toggle();
    }
  }

  /** A click on a choice takes it, and one anywhere else takes the first. @param {MouseEvent} event */
  click({ target, detail }) {
    const button = /** @type {Element} */ (target).closest("button");
    const beganOnOtherScreen = detail > 0 && this.touchedScreen !== this.view.screen;
    if (!this.view.card || beganOnOtherScreen || (button && !button.dataset.choice)) return;
    if (this.isStillFighting()) return;
    this.call.select(Number(button?.dataset.choice ?? 0));
    this.confirm();
  }

  isStillFighting() {
    const now = performance.now();
    const isFighting = now - this.firedAt < FIGHT_PACE_MS && now - this.endedAt < RESULT_GUARD_MS;
    if (isFighting) this.firedAt = now;
    return isFighting;
  }

  /** @param {number} seat @param {number} before */
  buttonsChanged(seat, before) {
    const held = this.controls.held[seat];
    const pressed = held & ~before;
    if (!this.view.card) {
      this.sendButtons(seat, held ^ before);
      if (pressed & FIRE) this.firedAt = performance.now();
      if (pressed & MENU) this.act(() => this.call.pause());
    } else if (pressed & (FIRE | MENU)) {
      if (!this.isStillFighting()) this.confirm();
    } else if (pressed && !this.isStillFighting()) {
      this.act(() => this.call.select_by(pressed & (UP | LEFT) ? -1 : 1));
    }
  }

  /** Tells the runtime whether each of `buttons` is down. @param {number} seat @param {number} buttons */
  sendButtons(seat, buttons) {
    for (const button of [UP, RIGHT, DOWN, LEFT, FIRE]) {
      if (buttons & button) this.call.press(seat, button, Number(!!(this.controls.held[seat] & button)));
    }
  }

  confirm() {
    if (!this.view.card) return;
    this.act(() => {
      const replay = this.player.bytes(this.call.confirm());
      if (replay.length) this.download(replay);
    });
  }

  /** @param {Uint8Array<ArrayBuffer>} replay */
  download(replay) {
    const href = URL.createObjectURL(new Blob([replay], { type: "application/octet-stream" }));
    const name = this.view.level.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").toLowerCase().slice(0, 60);
    Object.assign(make("a", ""), { href, download: `${name || "match"}.tankreplay` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }

  /** Does something to the runtime, and shows the result at once. @param {() => unknown} action */
  act(action) {
    action();
    this.refresh();
  }

  refresh() {
    const json = this.player.text(this.call.view());
    if (json === this.viewJson) return;
    const before = this.view.screen;
    [this.viewJson, this.view] = [json, JSON.parse(json)];
    this.controls.diagonals = this.view.diagonals;
    if (this.view.screen !== before) this.enter(this.view.screen);
    this.panels.show(this.view);
  }

  /** @param {string} screen */
  enter(screen) {
    if (screen === "playing") {
      // A direction that is already down counts. Fire does not, since it may have just chosen Start.
      for (const [seat, held] of this.controls.held.entries()) this.sendButtons(seat, held & ~FIRE);
      this.lastFrame = -Infinity;
      this.speaker.wake();
    } else if (screen === "tally" || screen === "over") {
      this.endedAt = performance.now();
      if (this.maySave) stored(() => localStorage, this.storageKey, this.player.text(this.call.progress()));
    }
  }

  /** @param {number} now */
  frame(now) {
    this.controls.pollGamepads();
    const elapsed = Number.isFinite(this.lastFrame) ? Math.min(Math.max(0, now - this.lastFrame), 1000) : 0;
    this.lastFrame = now;
    const isStill = this.view.screen !== "playing" && REDUCED_MOTION.matches;
    this.speaker.play(this.call.advance(isStill ? 0 : elapsed * 1000));
    // Drawing measures the stage, which would force a layout if the HUD had just changed.
    this.draw();
    this.refresh();
  }

  draw() {
    const picture = this.player.picture();
    const { clientWidth, clientHeight } = this.stage.element;
    const look = `${picture.scene} ${picture.lag} ${this.view.screen} ${clientWidth} ${clientHeight} ${devicePixelRatio}`;
    if (this.drawn !== (this.drawn = look)) this.stage.draw(picture, this.view);
  }
}

/** @param {unknown} error */
function showFailure(error) {
  byId("cover").hidden = false;
  byId("cover-text").textContent = `The game cannot run: ${error instanceof Error ? error.message : error}`;
}

async function start() {
  const data = (/** @type {string} */ id) => byId(id).textContent ?? "";
  const [player, art] = await Promise.all([Player.load(data("code"), data("pack")), Art.load(JSON.parse(data("art")))]);
  const app = new App(player, art);
  /** @param {number} now */
  const loop = (now) => {
    try {
      app.frame(now);
      requestAnimationFrame(loop);
    } catch (error) {
      showFailure(error);
      throw error;
    }
  };
  app.draw();
  requestAnimationFrame(loop);
  byId("cover").hidden = true;
  const state = () => JSON.parse(player.text(player.call.state()));
  const verify = async (/** @type {Uint8Array} */ replay) => player.verify(replay);
  Object.assign(window, { tankyard: { state, verify } });
}

if (byId("cover").dataset.unsupported === undefined) start().catch(showFailure);
