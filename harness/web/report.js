"use strict";

// Sorts a table by the column whose heading is pressed, and keeps its rows' names in sight.

const SCALES = new Map([
  ["ns", 1], ["µs", 1e3], ["ms", 1e6], ["s", 1e9],
  ["k", 1e3], ["M", 1e6], ["G", 1e9], ["T", 1e12],
]);

/** The number that text such as `>1.5 ms`, `1,200×` or `3/4` shows. A dash shows none, and gives NaN. */
function magnitude(text) {
  const figure = /(-?\d+\.?\d*)(?:\/(\d+))? ?([a-zµA-Z]*)/;
  const [, number, whole, unit] = text.replaceAll(",", "").match(figure) ?? [];
  return Number(number) / Number(whole ?? 1) * (SCALES.get(unit) ?? 1);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  // A name such as `rating >4.4` belongs just after `rating 4.4`.
  const name = (row) => text(row).replace(/>([\d.]+)/, "$1+");
  const byNumber = (a, b) => Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0;
  // A row with no number goes last, whichever way the others are sorted.
  const compare = heading.classList.contains("number")
    ? (a, b) => byNumber(magnitude(text(a)), magnitude(text(b)))
    : (a, b) => sign * name(a).localeCompare(name(b), undefined, { numeric: true });
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
  body.append(...[...body.rows].sort(compare));
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}

/** Has each column of names stop beside the one before it, when the table is scrolled. */
function pinNames(table) {
  let left = 0;
  for (const heading of table.querySelectorAll("th.name")) {
    for (const row of table.rows) row.cells[heading.cellIndex].style.left = `${left}px`;
    left += heading.getBoundingClientRect().width;
  }
}

const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => pinNames(target)));
for (const table of document.querySelectorAll("table")) resizes.observe(table);
