// The connection to the room, which comes back by itself after a drop.

import { stored } from "../shared/dom.js";

const VERSION = 1;
const [RETRY_MS, SILENCE_MS, GIVE_UP_MS] = [700, 5000, 60000];

export class Link {
  /**
   * @param {{name: () => string, message: (message: any) => void, frame: (bytes: Uint8Array) => void,
   *   lost: () => void, ended: (why: string) => void}} handlers
   */
  constructor(handlers) {
    this.handlers = handlers;
    this.token = stored(() => sessionStorage, location.pathname);
    /** @type {WebSocket | null} */
    this.socket = null;
    this.heard = this.asked = this.lostAt = performance.now();
    this.ping = NaN;
    this.connect();
    setInterval(() => {
      // Against the last ping, since a hidden page's timers may be a minute apart.
      if (this.socket && this.asked - this.heard > SILENCE_MS) this.retry();
      this.asked = performance.now();
      this.send({ type: "ping", stamp: Math.round(this.asked * 1000) });
    }, 1000);
  }

  connect() {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${location.pathname}/socket`);
    [this.socket, this.heard, socket.binaryType] = [socket, performance.now(), "arraybuffer"];
    socket.onopen = () => this.send({ type: "hello", version: VERSION, name: this.handlers.name(), token: this.token });
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      this.heard = this.lostAt = performance.now();
      if (typeof data !== "string") return this.handlers.frame(new Uint8Array(data));
      const message = JSON.parse(data);
      if (message.type === "welcome") this.token = stored(() => sessionStorage, location.pathname, message.token);
      if (message.type === "pong") this.ping = this.heard - message.stamp / 1000;
      if (message.type === "refused" && message.reason !== "stalled") this.end(message.text);
      this.handlers.message(message);
    };
  }

  close() {
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    this.socket = null;
  }

  /** @param {string} why */
  end(why) {
    this.close();
    this.handlers.ended(why);
  }

  async retry() {
    this.close();
    this.handlers.lost();
    // A page cannot see why a WebSocket was turned away, but a plain request can.
    const answer = await fetch(location.pathname, { method: "POST" }).catch(() => null);
    if (answer?.status === 404) return this.end("The game has ended. Ask the host for a new link.");
    if (answer?.status === 403) return this.end(await answer.text());
    if (performance.now() - this.lostAt > GIVE_UP_MS) return this.end("The host cannot be reached.");
    setTimeout(() => this.connect(), RETRY_MS);
  }

  /** @param {object} message */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }
}
