"use strict";
/* exported Player */

// Plays back a film, as explain/film.rs writes it: for each step, the slots that get new pieces of markup.

class Player {
  #film;
  #elements;
  #contents = new Map();

  /** `panel` holds an element for each slot that the page shows. */
  constructor(film, panel) {
    this.#film = film;
    const elements = [...panel.querySelectorAll("[data-slot]")];
    this.#elements = new Map(elements.map((element) => [Number(element.dataset.slot), element]));
  }

  show(step) {
    const before = this.#contents;
    this.#contents = new Map(this.#film.frames.slice(0, step + 1).flat());
    for (const [slot, element] of this.#elements) {
      if (this.#contents.get(slot) !== before.get(slot)) element.innerHTML = this.#markup(slot);
    }
  }

  /** A template with its slots filled as they are now. */
  fill(template) {
    return template.replace(/data-slot="(\d+)">/g, (tag, slot) => tag + this.#markup(Number(slot)));
  }

  #markup(slot) {
    return (this.#contents.get(slot) ?? []).map((piece) => this.#film.pieces[piece]).join("");
  }
}
