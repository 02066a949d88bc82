// The To list. Who a message goes to changes only when the user means it to, so private words never reach others.

import { KEY_SETS } from "../shared/controls.js";
import { stored } from "../shared/dom.js";

const STORAGE_KEY = `${location.pathname} to`;
const GAME_KEYS = KEY_SETS.slice(0, 2).flat(2);

export class Recipient {
  /** @param {HTMLSelectElement} list @param {HTMLElement} message The field where a message is typed. */
  constructor(list, message) {
    this.list = list;
    /** @type {{id: number, name: string} | null} The one person chosen, which a reload keeps. */
    this.chosen = JSON.parse(stored(() => sessionStorage, STORAGE_KEY) ?? "null");
    /** What the list shows, as JSON. */
    this.shown = "";
    /** Whether the Tab key brought the focus to the list. Only then do keys belong to it. */
    let wasTabbedTo = false;
    addEventListener("keydown", (event) => {
      if (event.target !== list) wasTabbedTo = event.key === "Tab";
    });
    list.onpointerdown = () => (wasTabbedTo = false);
    list.onkeydown = (event) => {
      if (wasTabbedTo || event.key === "Tab") return;
      // The list was opened and closed by the pointer, and the user is driving on.
      event.preventDefault();
      if (GAME_KEYS.includes(event.code)) list.blur();
      else message.focus();
    };
    list.onchange = () => {
      this.chosen = list.value ? { id: Number(list.value), name: list.selectedOptions[0].text } : null;
      stored(() => sessionStorage, STORAGE_KEY, JSON.stringify(this.chosen));
      if (!wasTabbedTo) list.blur();
    };
  }

  /** The id to send to, or null for everyone. */
  get id() {
    return this.chosen?.id ?? null;
  }

  /** Lists `others`. A chosen person who has left stays chosen. @param {{id: number, name: string}[]} others */
  offer(others) {
    const { chosen, list } = this;
    const people = chosen && !others.some(({ id }) => id === chosen.id) ? [...others, chosen] : others;
    // Rebuilding the list would close it under the user's hand, so that is done only when it differs.
    if (this.shown === (this.shown = JSON.stringify(people.map(({ id, name }) => [id, name])))) return;
    list.replaceChildren(new Option("Everyone", ""), ...people.map(({ id, name }) => new Option(name, `${id}`)));
    list.value = `${this.id ?? ""}`;
  }
}
