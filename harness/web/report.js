"use strict";

// Sorts a table by the column whose heading is pressed.

const SCALES = new Map([
  ["ns", 1], ["µs", 1e3], ["ms", 1e6], ["s", 1e9],
  ["k", 1e3], ["M", 1e6], ["G", 1e9], ["T", 1e12],
]);

/** The number that text such as `>1.5 ms` or `1,200×` shows; a dash sorts last. */
function magnitude(text) {
  const [, number, unit] = text.replaceAll(",", "").match(/(-?\d+\.?\d*) ?([a-zµA-Z]*)/) ?? [];
  return number === undefined ? Number.MAX_VALUE : Number(number) * (SCALES.get(unit) ?? 1);
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const compare = heading.classList.contains("number")
    ? (a, b) => magnitude(text(a)) - magnitude(text(b))
    : (a, b) => text(a).localeCompare(text(b), undefined, { numeric: true });
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
  body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
