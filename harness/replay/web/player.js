"use strict";
/* exported Player, unpackText */

// Plays back a film. explain/film/reel.rs says how its changes are written.

async function unpack(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length).map((_, place) => characters.charCodeAt(place));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function unpackText(base64) {
  return new TextDecoder().decode(await unpack(base64));
}

/** Reads the numbers and the lists of a reel's changes. */
class Reader {
  #bytes;
  #place = 0;
  #lists = [];
  #nextMember = 0;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  number() {
    for (let number = 0, shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#place++];
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80) return number;
    }
  }

  /** As many of something as the next number says. */
  several(read) {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read());
    return items;
  }

  list() {
    const known = this.number();
    if (known === 0) this.#lists.push(this.several(() => (this.number() || ++this.#nextMember) - 1));
    return this.#lists.at(known - 1);
  }

  /** All the changes, each with its step. */
  changes(read) {
    const changes = [];
    for (let step = 0; this.#place < this.#bytes.length; ) changes.push({ step: (step += this.number()), change: read(this) });
    return changes;
  }
}

/** The parts that each cell shows. */
class Cells {
  #parts;
  #changes;
  #held;
  /** How many of the changes have been made. */
  #made = 0;

  constructor({ cell_count, parts }, reader) {
    this.#parts = parts;
    this.#held = Array.from({ length: cell_count }, () => new Set());
    this.#changes = reader.changes(() => reader.several(() => [reader.list(), reader.several(() => reader.number())]));
  }

  /** Returns the cells that it has changed. To make a change again is to undo it. */
  goTo(step) {
    const changed = new Set();
    while (this.#changes[this.#made]?.step <= step) this.#toggle(this.#made++, changed);
    while (this.#changes[this.#made - 1]?.step > step) this.#toggle(--this.#made, changed);
    return changed;
  }

  markup(cell) {
    return [...this.#held[cell]].sort((one, other) => one - other).map((part) => this.#parts[part]).join("");
  }

  #toggle(index, changed) {
    for (const [parts, gaps] of this.#changes[index].change) {
      let cell = 0;
      for (const gap of gaps) {
        changed.add((cell += gap));
        for (const part of parts) if (!this.#held[cell].delete(part)) this.#held[cell].add(part);
      }
    }
  }
}

/** What one view shows. */
class View {
  #pieces;
  #changes;
  #shown;

  constructor(pieces, reader) {
    this.#pieces = pieces.split("\0");
    this.#changes = reader.changes(() => [reader.list(), reader.list()]);
  }

  /** Returns whether that changes it. */
  goTo(step) {
    const before = this.#shown;
    this.#shown = this.#changes.findLast((change) => change.step <= step)?.change;
    return this.#shown !== before;
  }

  markup() {
    const [outlines, words] = (this.#shown ?? [[], []]).map((list) => list.map((piece) => this.#pieces[piece]));
    return outlines.join("").split("\u0001").map((outline, hole) => outline + (words[hole] ?? "")).join("");
  }
}

class Player {
  #cellCount;
  #cells;
  #views;
  #elements;

  /** `panel` holds an element for each slot that the page shows. */
  static async load(film, panel) {
    const open = async ({ pieces, changes }) => [await unpackText(pieces), new Reader(await unpack(changes))];
    return new Player(film, await Promise.all(film.reels.map(open)), panel);
  }

  constructor(film, [[, cellReader], ...views], panel) {
    this.#cellCount = film.cell_count;
    this.#cells = new Cells(film, cellReader);
    this.#views = views.map((reel) => new View(...reel));
    const elements = [...panel.querySelectorAll("[data-slot]")];
    this.#elements = new Map(elements.map((element) => [Number(element.dataset.slot), element]));
  }

  show(step) {
    const changed = this.#cells.goTo(step);
    this.#views.forEach((view, index) => view.goTo(step) && changed.add(this.#cellCount + index));
    for (const slot of changed) {
      if (this.#elements.has(slot)) this.#elements.get(slot).innerHTML = this.markup(slot);
    }
  }

  /** What a slot holds now, with the slots within it filled. */
  markup(slot) {
    if (slot < this.#cellCount) return this.#cells.markup(slot);
    return this.#views[slot - this.#cellCount].markup().replace(/data-slot="(\d+)">/g, (tag, inner) => tag + this.markup(Number(inner)));
  }
}
