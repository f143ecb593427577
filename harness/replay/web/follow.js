"use strict";
/* exported follow */

// Keeps a step's sentence and its cell in view, however little room they have.

/** A sentence that is too long for its place shrinks to this many pixels, and then scrolls. */
const SMALLEST_TEXT = 9;
/** The step's cell is always shown. These follow, as far as they fit in with it. */
const ALSO_WANTED = [".fault", ".cause", ".changed"];
const AXES = [
  { start: "left", end: "right", scroll: "scrollLeft" },
  { start: "top", end: "bottom", scroll: "scrollTop" },
];

function follow(panel) {
  fit(panel.querySelector(".reason"));
  scrollToStep(panel.querySelector(".board"));
}

function fit(sentence) {
  sentence.style.fontSize = "";
  const overflows = () => sentence.scrollHeight > sentence.clientHeight + 1;
  for (let size = Math.floor(parseFloat(getComputedStyle(sentence).fontSize)); size >= SMALLEST_TEXT && overflows(); size--) {
    sentence.style.fontSize = `${size}px`;
  }
}

function scrollToStep(board) {
  const focus = board.querySelector(".focus");
  if (!focus || (board.scrollWidth <= board.clientWidth && board.scrollHeight <= board.clientHeight)) return;
  const box = (element) => element.getBoundingClientRect();
  // The numbers of the rows and the columns lie over the edges of the window.
  const pane = {
    left: box(board.querySelector(".rows")).right,
    top: box(board.querySelector(".columns")).bottom,
    right: box(board).left + board.clientWidth,
    bottom: box(board).top + board.clientHeight,
  };
  let wanted = box(focus);
  for (const cell of ALSO_WANTED.flatMap((tint) => [...board.querySelectorAll(tint)])) {
    const both = around(wanted, box(cell));
    if (AXES.every(({ start, end }) => both[end] - both[start] <= pane[end] - pane[start] - 2)) wanted = both;
  }
  // A grid that moves is hard to read, so it moves only when it must, and then puts the step in the middle.
  for (const { start, end, scroll } of AXES) {
    if (wanted[start] < pane[start] || wanted[end] > pane[end]) board[scroll] += (wanted[start] + wanted[end] - pane[start] - pane[end]) / 2;
  }
}

function around(one, other) {
  const edge = (side, pick) => [side, pick(one[side], other[side])];
  return Object.fromEntries(AXES.flatMap(({ start, end }) => [edge(start, Math.min), edge(end, Math.max)]));
}
