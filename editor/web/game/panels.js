// Lays out the card and the HUD that the runtime describes. The designer's words go in as text, never as markup.

import { KEY_SETS } from "../shared/controls.js";
import { byId, make } from "../shared/dom.js";

/** @typedef {import("./player.js").Card} Card */
/** @typedef {import("./player.js").Figure} Figure */
/** @typedef {import("./player.js").Label} Label */
/** @typedef {import("./player.js").View} View */

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "↑", ArrowRight: "→", ArrowDown: "↓", ArrowLeft: "←" };
/** The order in which a seat's keys are listed: up, left, down, right, fire. */
const LISTED_KEYS = [0, 3, 2, 1, 4];
const FIRE_KEY = 4;
/** A heading with more characters than this is set smaller. */
const SHORT_HEADING = 24;

/** @param {number} seat @param {number} button */
function keyCap(seat, button) {
  const [code] = KEY_SETS[seat][button];
  return make("kbd", "", ARROWS[code] ?? code.replace(/^(Key|Numpad)/, ""));
}

/** @param {string} tag @param {string} className @param {string} text */
function prose(tag, className, text) {
  return Object.assign(make(tag, className, text), { dir: "auto", hidden: !text });
}

/** @param {Figure} figure */
function figure({ label, value }) {
  return make("div", "figure", make("span", "", label), make("b", "", value));
}

export class Panels {
  /** @param {import("../shared/art.js").Art} art @param {(choice: number) => void} select */
  constructor(art, select) {
    this.art = art;
    this.select = select;
    /** @type {Map<string, string>} What each part of the page shows, as JSON. */
    this.shown = new Map();
  }

  /** @param {View} view */
  show(view) {
    const { card } = view;
    document.body.dataset.screen = view.screen;
    byId("ready").hidden = !view.ready;
    byId("menu").hidden = !card;
    this.fill("level", [view.place, view.level], () => [prose("span", "", view.place), prose("b", "", view.level)]);
    this.showHud(view);
    const isNew = this.fill("card", { ...card, selected: 0 }, () => (card ? this.card(card) : []));
    for (const [index, button] of [...byId("card").querySelectorAll("button")].entries()) {
      const wasSelected = button.classList.contains("selected");
      if (!button.classList.toggle("selected", index === card?.selected) || wasSelected) continue;
      if (document.hasFocus()) button.focus({ preventScroll: true });
      if (!isNew) this.reveal(button);
    }
  }

  /** Values change many times a second, so they are set in place, and only other changes rebuild the HUD. @param {View} view */
  showHud(view) {
    const names = (/** @type {Figure[]} */ figures) => figures.map(({ label }) => label);
    const seats = view.seats.map(({ label, bot, figures }) => [label, bot, names(figures)]);
    this.fill("figures", names(view.figures), () => view.figures.map(figure));
    this.fill("seats", [seats, view.open], () => this.seats(view));
    const all = [...view.figures, ...view.seats.flatMap(({ figures }) => figures)];
    for (const [index, element] of [...document.querySelectorAll(".figure b")].entries()) {
      if (element.textContent !== all[index].value) element.textContent = all[index].value;
    }
  }

  /** Scrolls the list of choices to `button`. The browser's own way would scroll the page round a frame too. @param {HTMLElement} button */
  reveal(button) {
    const list = /** @type {HTMLElement} */ (button.parentElement);
    const [own, room] = [button.getBoundingClientRect(), list.getBoundingClientRect()];
    list.scrollTop += Math.min(0, own.top - room.top) + Math.max(0, own.bottom - room.bottom);
  }

  /** Rebuilds the element `id` if its `data` has changed, and gives whether it did. @param {string} id @param {unknown} data @param {() => Node[]} build */
  fill(id, data, build) {
    const json = JSON.stringify(data);
    if (this.shown.get(id) === json) return false;
    this.shown.set(id, json);
    byId(id).replaceChildren(...build());
    return true;
  }

  /** @param {Label} label */
  label({ sprite, text }) {
    return make("span", "label", ...(sprite === null ? [] : [this.art.icon(sprite)]), make("span", "", text));
  }

  /** @param {View} view */
  seats({ seats, open }) {
    const boxes = seats.map(({ label, bot, figures }) => {
      const name = this.label({ ...label, text: bot ? "Bot" : label.text });
      return make("div", "seat", name, make("div", "figures", ...figures.map(figure)));
    });
    if (!open) return boxes;
    const invitation = make("p", "", "Press ", keyCap(open.seat ?? 0, FIRE_KEY), " to join");
    return [...boxes, make("div", "seat open for-keys", this.label(open), invitation)];
  }

  /** @param {Card} card */
  card(card) {
    const heading = prose("h1", card.heading.length > SHORT_HEADING ? "long" : "", card.heading);
    // The title is set small enough that no word of it is broken.
    heading.style.setProperty("--longest-word", `${Math.min(SHORT_HEADING, Math.max(...card.heading.split(" ", 100).map(({ length }) => length)))}`);
    const words = make("div", "words", prose("p", "caption", card.caption), heading, ...card.lines.map((line) => prose("p", "", line)));
    const parts = [words, ...(card.rows.length ? [this.table(card)] : []), ...(card.controls ? [this.controls(card.controls)] : [])];
    const choices = card.choices.map(([label, detail], index) => {
      const button = make("button", "choice", prose("span", "", label), prose("small", "", detail));
      button.onfocus = () => this.select(index);
      button.onpointermove = ({ movementX, movementY }) => (movementX || movementY) && this.select(index);
      button.dataset.choice = `${index}`;
      return button;
    });
    return [make("div", "content", ...parts), make("div", "choices", ...choices)];
  }

  /** @param {Card} card */
  table({ columns, rows }) {
    if (!columns.length) {
      return make("div", "chips", ...rows.map(([label, values]) => make("div", "", this.label(label), make("b", "", ...values))));
    }
    const head = make("tr", "", make("td", ""), ...columns.map((label) => make("th", "", this.label(label))));
    const body = rows.map(([label, values]) => {
      return make("tr", "", make("th", "", this.label(label)), ...values.map((value) => make("td", "", value)));
    });
    return make("table", "", make("thead", "", head), make("tbody", "", ...body));
  }

  /** @param {NonNullable<Card["controls"]>} controls */
  controls({ hint, others, seats }) {
    const keys = seats.map((label, seat) => {
      return make("div", "", this.label({ ...label, text: `P${seat + 1}` }), ...LISTED_KEYS.map((button) => keyCap(seat, button)));
    });
    return make(
      "div",
      "controls",
      make("div", "keys for-keys", ...keys),
      make("p", "for-keys", `Four directions, then Fire. ${hint} ${others}`),
      make("p", "for-keys", "Gamepads work too. Esc pauses, and M mutes."),
      make("p", "for-touch", `Use the pad and the Fire button. ${hint}`),
    );
  }
}
