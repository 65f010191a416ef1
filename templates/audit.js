// Sorts and filters the table of tables. The page reads well without it.

const table = /** @type {HTMLTableElement} */ (document.getElementById("tables"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const onlyFindings = /** @type {HTMLInputElement} */ (document.getElementById("only-findings"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const body = table.tBodies[0];
const rows = Array.from(body.rows);

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const labels = [row.cells[0], ...row.querySelectorAll("summary")];
    const text = labels.map((label) => label.textContent).join(" ").toLowerCase();
    const isClean = row.dataset.rank === "0";
    row.hidden = (onlyFindings.checked && isClean) || !words.every((word) => text.includes(word));
  }
  shown.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

/**
 * Names sort upwards at first, and figures downwards.
 * @param {HTMLTableCellElement} header
 */
function sortBy(header) {
  const at = header.cellIndex;
  const ascending = header.ariaSort ? header.ariaSort === "descending" : at === 0;
  for (const other of table.querySelectorAll("th")) {
    other.ariaSort = null;
  }
  header.ariaSort = ascending ? "ascending" : "descending";
  /** @type {(a: HTMLTableCellElement, b: HTMLTableCellElement) => number} */
  const compare = (a, b) =>
    at === 0 ? String(a.textContent).localeCompare(String(b.textContent)) : Number(a.dataset.key) - Number(b.dataset.key);
  rows.sort((a, b) => (ascending ? 1 : -1) * compare(a.cells[at], b.cells[at]));
  for (const row of rows) {
    body.append(row);
  }
}

for (const header of table.querySelectorAll("th")) {
  header.querySelector("button")?.addEventListener("click", () => sortBy(header));
}
filter.addEventListener("input", applyFilter);
onlyFindings.addEventListener("change", applyFilter);
applyFilter();
