// Joins the parts: the link feeds the frame and the panel, and the controls feed the link.

import { Art } from "../shared/art.js";
import { Controls, MENU } from "../shared/controls.js";
import { byId, keepKeysInGame, make, offerFullScreen, stored } from "../shared/dom.js";
import { ROW_ID, Screen, sharpScale } from "../shared/screen.js";
import { Speaker } from "../shared/speaker.js";
import { Frame } from "./frame.js";
import { Link } from "./link.js";
import { Panel } from "./panel.js";

/** The least size of a map pixel, in CSS pixels. A map that would be smaller scrolls. */
const SMALLEST_SCALE = 0.45;

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

export const frame = new Frame();
/** @type {Screen | undefined} */
let screen;
const panel = new Panel();
const speaker = new Speaker(byId("mute"), async (sound) => (await fetch(`/sound/${sound}`)).arrayBuffer());
let [hasEnded, isStale, pictures, countedAt] = [false, false, 0, performance.now()];

/** @param {string} why */
function ended(why) {
  [hasEnded, byId("cover").hidden, byId("again").hidden] = [true, false, false];
  [byId("cover-title").textContent, byId("cover-text").textContent] = ["You are not in the game", why];
}

field("name").value = stored(() => localStorage, "name") ?? "";
export const link = new Link({
  name: () => field("name").value,
  ended,
  lost() {
    panel.showBanner({ title: "Connection lost", text: "Trying again; your seat is kept" });
    byId("cover-text").textContent = "The host does not answer. Trying again…";
  },
  frame(bytes) {
    frame.apply(bytes);
    if (!document.hidden) speaker.play(frame.sounds);
    isStale = true;
  },
  message(message) {
    if (message.type === "welcome") panel.id = message.id;
    if (message.type === "art") Art.load(message).then(useArt, () => link.end("The art is damaged."));
    if (message.type === "room") {
      panel.showStatus(message);
      controls.diagonals = message.diagonals;
    }
    if (message.type === "chat" || message.type === "notice") panel.log(message);
    // The server lets go of the keys after a silence or a change of seat.
    if (message.type === "pong" || message.type === "room") sendKeys();
    isStale = true;
  },
});
const controls = new Controls({ pad: byId("pad"), fire: byId("fire"), isShared: false, changed: sendKeys });

/** @param {Art} art */
function useArt(art) {
  [screen, isStale] = [new Screen(/** @type {HTMLCanvasElement} */ (byId("screen")), art), true];
}

function sendKeys() {
  link.send({ type: "keys", held: controls.held[0] & ~MENU });
}

/** @param {number} now */
function paint(now) {
  if (hasEnded) return;
  requestAnimationFrame(paint);
  controls.pollGamepads();
  if (isStale && screen && frame.width) {
    const seat = panel.own?.seat;
    [isStale, byId("cover").hidden] = [false, true];
    panel.showHud(frame.hud);
    const focus = frame.lists[2].find((row) => seat == null || row[ROW_ID] === seat);
    screen.draw(frame, sharpScale(screen.room, frame, SMALLEST_SCALE * devicePixelRatio), focus);
  }
  pictures++;
  if (now - countedAt < 500) return;
  const parts = [`${Math.round((pictures * 1000) / (now - countedAt))} fps `, link.ping >= 0 ? `ping ${Math.round(link.ping)} ms` : ""];
  byId("meter").replaceChildren(...parts.map((part) => make("span", "", part)));
  [pictures, countedAt] = [0, now];
}
requestAnimationFrame(paint);

/** @param {boolean} open */
function showChat(open) {
  document.body.classList.toggle("chatting", open);
  byId("more").classList.remove("unread");
  byId("more").setAttribute("aria-expanded", `${open}`);
  byId("more").textContent = open ? "Back" : "Chat";
}

addEventListener("resize", () => (isStale = true));
addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Escape" || (event.key === "Enter" && target.id === "name")) {
    target.blur();
    showChat(false);
  } else if (event.key === "Enter" && target === document.body) {
    event.preventDefault();
    showChat(true);
    byId("text").focus();
  }
});
keepKeysInGame();
byId("chat").onsubmit = (event) => {
  event.preventDefault();
  const [text, to] = [field("text").value.trim(), panel.recipient.id];
  if (text) link.send({ type: "chat", to, text });
  field("text").value = "";
  byId("text").blur();
};
byId("name").onchange = () => link.send({ type: "name", name: stored(() => localStorage, "name", field("name").value) });
byId("seat").onclick = () => link.send({ type: "seat", wanted: !panel.wantsSeat });
byId("more").onclick = () => showChat(!document.body.classList.contains("chatting"));
offerFullScreen(byId("full"));
byId("replay").setAttribute("href", `${location.pathname}/replay`);
byId("previous").setAttribute("href", `${location.pathname}/replay/previous`);
