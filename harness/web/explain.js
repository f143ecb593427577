"use strict";
/* global replay */

// Draws each solver's state, as replay.js works it out, and runs the controls.

const { puzzle, traces } = JSON.parse(document.getElementById("data").textContent);
const control = (id) => document.getElementById(id);
const symbol = (value) => puzzle.symbols[value - 1];
const cellName = (cell) => `r${Math.floor(cell / puzzle.side) + 1}c${(cell % puzzle.side) + 1}`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function candidateMark(value, cell, index, trace, last) {
  if (cell.live.has(value)) return element("span", "", symbol(value));
  if (trace.order.length > 0 && cell.counters.has(value)) {
    return element("span", "counter", `×${cell.counters.get(value)}`);
  }
  const isFresh = last?.removed.some(([where, what]) => where === index && what === value);
  return isFresh ? element("span", "removed", symbol(value)) : element("span", "");
}

function drawBoard(board, trace, { cells, last }) {
  cells.forEach((cell, index) => {
    const box = board.children[index];
    const isGiven = box.classList.contains("given");
    box.classList.toggle("current", last?.cell === index);
    box.classList.toggle("chosen", last?.chosen.includes(index) ?? false);
    box.classList.toggle("empty", !isGiven && !cell.value && cell.live.size === 0);
    if (isGiven) return;
    if (cell.value) {
      box.replaceChildren(element("span", "tried", symbol(cell.value)));
    } else if (trace.fills_singles && cell.live.size === 1 && last) {
      box.replaceChildren(element("span", "forced", symbol([...cell.live][0])));
    } else {
      const marks = puzzle.symbols.map((_, at) => candidateMark(at + 1, cell, index, trace, last));
      box.replaceChildren(element("div", "marks", ...marks));
    }
  });
}

function drawOrder(view, trace, { placements, settled, last }) {
  const active = last?.kind === "trial" ? placements.length - 1 : placements.length;
  const entry = (cell, at) => `${at < settled ? "settled" : ""} ${at === active ? "active" : ""}`;
  const entries = trace.order.map((cell, at) => element("li", entry(cell, at), cellName(cell)));
  view.querySelector(".order").replaceChildren(...entries);
  const place = active < trace.order.length ? `cell ${active + 1} of ${trace.order.length}` : "past the end";
  view.querySelector(".pointers").textContent = `Active: ${place}. Settled: ${counted(settled, "cell")}.`;
}

const nodeName = ({ step }) => `${cellName(step.cell)}${step.kind === "trial" ? "=" : "≠"}${symbol(step.value)}`;

/** A subtree that was taken back, drawn only when it is opened. */
function folded(node) {
  const fate = node.solutions > 0 ? `gave ${counted(node.solutions, "solution")} in` : "failed after";
  const summary = element("summary", "", `${nodeName(node)} ${fate} ${counted(node.trials, "trial")}`);
  const details = element("details", node.solutions > 0 ? "fruitful" : "", summary);
  const open = () => details.append(element("div", "", ...(node.children.length > 0 ? chain(node) : ["No further trial."])));
  details.addEventListener("toggle", open, { once: true });
  return details;
}

/** The last line of descent from a node, flat, with each abandoned branch folded where it forks. */
function chain(start) {
  const parts = [];
  for (let node = start; node; ) {
    const next = node.children.at(-1);
    const goesOn = next && (start.isUndone || !next.isUndone);
    parts.push(...node.children.slice(0, goesOn ? -1 : undefined).map(folded));
    if (goesOn) parts.push(element("span", next.step.is_guess ? "guess" : "", nodeName(next)), " → ");
    node = goesOn ? next : null;
  }
  return parts.at(-1) === " → " ? parts.slice(0, -1) : parts;
}

function drawHeat(grid, trace, most) {
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });
  trace.heat.forEach((trials, cell) => {
    const box = grid.children[cell];
    if (box.classList.contains("given")) box.textContent = "·";
    if (trials === 0) return;
    const depth = Math.log1p(trials) / Math.log1p(most);
    box.style.backgroundColor = `hsl(24 95% ${96 - 58 * depth}%)`;
    box.style.color = depth > 0.75 ? "#fff" : "";
    box.textContent = short.format(trials);
    box.title = `${cellName(cell)}: ${counted(trials, "trial")}`;
  });
}

const views = [...document.querySelectorAll(".replay")].map((view) => [view, traces[view.dataset.trace]]);
const stepCount = Math.max(0, ...views.map(([, trace]) => trace.steps.length));
const scrubber = Object.assign(control("scrubber"), { max: stepCount });
let timer = null;

function show(count) {
  scrubber.value = count;
  control("position").textContent = `Step ${scrubber.value} of ${stepCount}`;
  for (const [view, trace] of views) {
    const state = replay(puzzle, trace, scrubber.valueAsNumber);
    drawBoard(view.querySelector(".board .grid"), trace, state);
    if (trace.order.length > 0) drawOrder(view, trace, state);
    const ending = scrubber.valueAsNumber >= trace.steps.length ? ` ${trace.ending}` : "";
    view.querySelector(".reason").textContent = (state.last?.reason ?? "The puzzle, before any step.") + ending;
    const tree = view.querySelector(".tree");
    tree.replaceChildren(...(state.root.children.length > 0 ? chain(state.root) : ["No trial yet. Guesses will be bold."]));
    tree.scrollTop = tree.scrollHeight;
  }
  if (scrubber.valueAsNumber === stepCount) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  control("play").textContent = "Play";
}

function play() {
  if (scrubber.valueAsNumber === stepCount) show(0);
  timer = setInterval(() => show(scrubber.valueAsNumber + 1), 1000 / control("speed").value);
  control("play").textContent = "Pause";
}

function jump(count) {
  pause();
  show(count);
}

const actions = {
  first: () => jump(0),
  back: () => jump(scrubber.valueAsNumber - 1),
  play: () => (timer === null ? play() : pause()),
  step: () => jump(scrubber.valueAsNumber + 1),
  last: () => jump(stepCount),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "step", End: "last" };

for (const [id, action] of Object.entries(actions)) control(id).addEventListener("click", action);
scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
control("speed").addEventListener("change", () => {
  if (timer === null) return;
  pause();
  play();
});
document.addEventListener("keydown", (event) => {
  // Space presses whatever has the focus, and a list needs its arrows.
  const isTaken = event.target.closest?.(event.key === " " ? "button, summary, select" : "select");
  if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
  event.preventDefault();
  actions[keys[event.key]]();
});

// A search that never went back should look pale, even with no other beside it.
const hottest = Math.max(30, ...views.flatMap(([, trace]) => trace.heat));
for (const [view, trace] of views) drawHeat(view.querySelector(".heat .grid"), trace, hottest);
show(0);
