"use strict";
/* exported TrialList */

// Lists the trials that stand at a step, with each branch that was taken back folded where it forks.

class TrialList {
  #branching;
  #element;
  /** The steps at which the branches that the reader has opened begin. */
  #opened = new Set();

  /** `branching` says what each step does to the tree. */
  constructor(branching, element) {
    this.#branching = branching;
    this.#element = element;
  }

  show(step) {
    const list = this.#element;
    for (const details of list.querySelectorAll("details")) {
      this.#opened[details.open ? "add" : "delete"](Number(details.dataset.step));
    }
    const wasAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    const root = this.#treeAt(step);
    list.replaceChildren(...(root.children.length > 0 ? this.#chain(root) : ["No trial yet. Guesses will be bold."]));
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
  }

  #treeAt(lastStep) {
    const path = [{ children: [] }];
    let trials = 0;
    let solutions = 0;
    this.#branching.slice(0, lastStep + 1).forEach(({ failed, abandoned, trial, is_solution }, step) => {
      for (let left = failed + abandoned; left > 0; ) {
        const node = path.pop();
        const fate = solutions > node.solutions ? "fruitful" : left > abandoned ? "failed" : "abandoned";
        node.end = { trials: trials - node.trials, solutions: solutions - node.solutions, fate };
        if (!node.is_exclusion) left--;
      }
      if (trial) {
        const node = { ...trial, step, trials: trials++, solutions, children: [] };
        path.at(-1).children.push(node);
        path.push(node);
      }
      if (is_solution) solutions++;
    });
    return path[0];
  }

  /** The last line of descent that shares a node's fate, with the branches that leave it folded. */
  #chain(start) {
    const parts = [];
    for (let node = start; node; ) {
      const next = node.children.at(-1);
      const goesOn = next && next.end?.fate === start.end?.fate;
      parts.push(...node.children.slice(0, goesOn ? -1 : undefined).map((child) => this.#folded(child)));
      if (goesOn) parts.push(make("span", next.is_guess ? "guess" : "", next.name), " → ");
      node = goesOn ? next : null;
    }
    return parts.at(-1) === " → " ? parts.slice(0, -1) : parts;
  }

  /** A branch that was taken back. What lies under it is drawn only when it is opened. */
  #folded(node) {
    const { trials, solutions, fate } = node.end;
    const words = { failed: "failed after", abandoned: "was left unfinished after", fruitful: `gave ${counted(solutions, "solution")} in` };
    const details = make("details", fate, make("summary", "", `${node.name} ${words[fate]} ${counted(trials, "trial")}`));
    details.dataset.step = node.step;
    const unfold = () => details.append(make("div", "", ...(node.children.length > 0 ? this.#chain(node) : ["No further trial."])));
    details.open = this.#opened.has(node.step);
    if (details.open) unfold();
    else details.addEventListener("toggle", unfold, { once: true });
    return details;
  }
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}
