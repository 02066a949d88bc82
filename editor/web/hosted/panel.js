// Everything around the canvas. Whatever people typed goes in as text, never as markup.

import { byId, make } from "../shared/dom.js";
import { Recipient } from "./recipient.js";

/** @typedef {{id: number, name: string, seat: number | null, queued: boolean, chat_only: boolean}} Person */
/**
 * @typedef {{title: string, subtitle: string, controls: string,
 *   banner: {title: string, text: string, tally: boolean} | null,
 *   seats: {holder: string, label: string, colour: number[]}[], people: Person[]}} Status
 */

const LOG_LINES = 200;

export class Panel {
  constructor() {
    this.id = 0;
    /** @type {Status} */
    this.status = { title: "", subtitle: "", controls: "", banner: null, seats: [], people: [] };
    this.hudShows = "";
    this.recipient = new Recipient(/** @type {HTMLSelectElement} */ (byId("to")), byId("text"));
  }

  get own() {
    return this.status.people.find(({ id }) => id === this.id);
  }

  get wantsSeat() {
    return this.own?.seat != null || !!this.own?.queued;
  }

  /** @param {HTMLElement} element @param {number | null | undefined} seat */
  tint(element, seat) {
    const colour = this.status.seats[seat ?? -1]?.colour;
    if (colour) element.style.setProperty("--seat", `rgb(${colour})`);
    return element;
  }

  /** @param {{title: string, text: string} | null} banner */
  showBanner(banner) {
    const [title, text] = byId("banner").children;
    [title.textContent, text.textContent, byId("banner").hidden] = [banner?.title ?? "", banner?.text ?? "", !banner];
  }

  /** @param {Status} status */
  showStatus(status) {
    [this.status, this.hudShows, document.title] = [status, "", `${status.title} - Tankyard`];
    [byId("title").textContent, byId("subtitle").textContent] = [status.title, status.subtitle];
    byId("controls").textContent = status.controls;
    this.showBanner(status.banner);
    byId("seat").textContent = this.wantsSeat ? "Just watch" : "Take a seat";
    document.body.classList.toggle("watching", this.own?.seat == null);
    const unseated = status.people.filter(({ seat }) => seat === null);
    const names = unseated.map(({ id, name, queued }) => (id === this.id ? "you" : name) + (queued ? " (next for a seat)" : ""));
    byId("others").textContent = names.length ? `Also here: ${names.join(", ")}` : "";
    this.recipient.offer(status.people.filter(({ id }) => id !== this.id));
  }

  /** @param {import("./frame.js").Stat[]} hud */
  showHud(hud) {
    const stats = hud.filter(({ tally, value }) => !tally || (this.status.banner?.tally && value > 0));
    const shows = JSON.stringify(stats);
    if (shows === this.hudShows) return;
    this.hudShows = shows;
    /** @param {number | null} owner */
    const counters = (owner) =>
      stats
        .filter(({ seat }) => seat === owner)
        .map(({ label, value }) => make("span", "stat", make("span", "", label), " ", make("b", "", `${value}`)));
    const cards = this.status.seats.map(({ holder, label }, seat) => {
      const isOwn = seat === this.own?.seat;
      const name = make("div", "name", isOwn ? `${label} (you)` : label);
      return this.tint(make("div", `card ${holder} ${isOwn ? "own" : ""}`, name, ...(holder === "open" ? [] : counters(seat))), seat);
    });
    const common = counters(null);
    byId("hud").replaceChildren(...(common.length ? [make("div", "card match", ...common)] : []), ...cards);
  }

  /** @param {{from?: number, name?: string, to?: [number, string] | null, text: string}} message */
  log({ from, name, to, text }) {
    const log = byId("log");
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
    const addressee = to ? ` to ${to[0] === this.id ? "you" : to[1]}` : "";
    const speaker = make("b", "", make("bdi", "", `${name}${addressee}`), ": ");
    const line = name ? make("p", "", speaker, make("bdi", "", text)) : make("p", "notice", text);
    log.append(this.tint(line, this.status.people.find(({ id }) => id === from)?.seat));
    if (log.children.length > LOG_LINES) log.children[0].remove();
    if (isAtEnd || from === this.id) log.scrollTop = log.scrollHeight;
    byId("more").classList.toggle("unread", !document.body.classList.contains("chatting"));
  }
}
