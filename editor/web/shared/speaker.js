// Plays the runtime's sounds, and remembers whether they are muted.

import { stored } from "./dom.js";

const MUTED_KEY = "tankyard-muted";

export class Speaker {
  /**
   * @param {HTMLElement} button Mutes and unmutes.
   * @param {(sound: number) => Promise<ArrayBuffer>} fileOf Gives the WAV file of a sound.
   */
  constructor(button, fileOf) {
    this.button = button;
    this.fileOf = fileOf;
    /** @type {AudioContext | undefined} */
    this.audio = undefined;
    /** @type {Promise<AudioBuffer | null>[]} */
    this.buffers = [];
    this.isMuted = stored(() => localStorage, MUTED_KEY) === "true";
    button.setAttribute("aria-pressed", `${this.isMuted}`);
    button.onclick = () => this.toggle();
    // A browser allows sound only after a key, a click or the end of a touch.
    for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, () => this.wake(), true);
  }

  toggle() {
    this.isMuted = !this.isMuted;
    stored(() => localStorage, MUTED_KEY, `${this.isMuted}`);
    this.button.setAttribute("aria-pressed", `${this.isMuted}`);
    this.wake();
  }

  wake() {
    if (this.isMuted || !window.AudioContext) return;
    this.audio ??= new AudioContext();
    if (this.audio.state !== "running") this.audio.resume().catch(() => {});
  }

  /** @param {number} sounds One bit for each sound. */
  play(sounds) {
    if (!this.isMuted && this.audio?.state === "running") {
      for (let sound = 0; sounds >>> sound; sound++) if ((sounds >>> sound) & 1) this.start(this.audio, sound);
    }
  }

  /** A sound that cannot be loaded stays silent. @param {AudioContext} audio @param {number} sound */
  async start(audio, sound) {
    this.buffers[sound] ??= this.fileOf(sound).then((file) => audio.decodeAudioData(file)).catch(() => null);
    const source = new AudioBufferSourceNode(audio, { buffer: await this.buffers[sound] });
    source.connect(audio.destination);
    if (source.buffer) source.start();
  }
}
