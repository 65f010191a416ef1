// Sorts and filters the tables, and shows a few of them at a time. The first ones read well without it.

/**
 * A table's name, its owner, the rules that it breaks, and a number for each further column.
 * @typedef {[string, string, string, number[]]} Keys
 * @typedef {{keys: Keys, row?: HTMLTableRowElement, packedAt: number}} Entry
 */

const table = /** @type {HTMLTableElement} */ (document.getElementById("tables"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const onlyFindings = /** @type {HTMLInputElement} */ (document.getElementById("only-findings"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const more = /** @type {HTMLButtonElement} */ (document.getElementById("more"));
const [packedKeys, ...packs] = String(document.getElementById("packed")?.textContent).split("\n");
const body = table.tBodies[0];
const rowsAtOnce = Number(table.dataset.atOnce);
const rowsInPack = Number(table.dataset.inPack);
const TEXT_COLUMNS = 2;

/** Every table, in the order of the last sort. */
const entries = readEntries();
/** How many rows may be shown. */
let limit = rowsAtOnce;
/** Counts the updates, so that a slow one does not overwrite a later one. */
let updates = 0;

/** @param {string} pack JSON, gzipped, in Base64 */
function unpack(pack) {
  const bytes = Uint8Array.from(atob(pack), (letter) => letter.charCodeAt(0));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @returns {Promise<Entry[]>} */
async function readEntries() {
  /** @type {Keys[]} */
  const first = JSON.parse(String(table.dataset.keys));
  const plain = first.map((keys, at) => ({ keys, row: body.rows[at], packedAt: -1 }));
  /** @type {Keys[]} */
  const others = packedKeys ? await unpack(packedKeys) : [];
  return [...plain, ...others.map((keys, packedAt) => ({ keys, packedAt }))];
}

/** @param {Entry[]} wanted */
async function unpackRows(wanted) {
  /** @type {Map<number, Promise<string[]>>} */
  const opened = new Map();
  const parser = document.createElement("template");
  /** @param {Entry} entry */
  const unpackRow = async (entry) => {
    const pack = Math.floor(entry.packedAt / rowsInPack);
    const rows = opened.get(pack) ?? unpack(packs[pack]);
    opened.set(pack, rows);
    parser.innerHTML = (await rows)[entry.packedAt % rowsInPack];
    entry.row = /** @type {HTMLTableRowElement} */ (parser.content.firstElementChild);
  };
  await Promise.all(wanted.filter((entry) => !entry.row).map(unpackRow));
}

/** @param {Entry[]} all */
function matching(all) {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const needsFindings = onlyFindings.checked;
  return all.filter(({ keys: [name, owner, rules] }) => {
    const text = words.length ? `${name} ${owner} ${rules}`.toLowerCase() : "";
    return (rules || !needsFindings) && words.every((word) => text.includes(word));
  });
}

/** @param {number} rows the most to show */
async function update(rows) {
  const own = ++updates;
  limit = rows;
  table.ariaBusy = "true";
  const all = await entries;
  const found = matching(all);
  const wanted = found.slice(0, limit);
  await unpackRows(wanted);
  if (own === updates) {
    body.replaceChildren(...wanted.flatMap((entry) => entry.row ?? []));
    const [visible, matches, total] = [wanted, found, all].map((list) => list.length.toLocaleString("en"));
    shown.value = `${visible} shown of ${matches}${found.length < all.length ? ` that match, among ${total}` : ""}`;
    more.hidden = wanted.length === found.length;
    table.ariaBusy = "false";
  }
}

/**
 * Text sorts upwards at first, and figures downwards.
 * @param {HTMLTableCellElement} header
 */
async function sortBy(header) {
  const at = header.cellIndex;
  const ascending = header.ariaSort ? header.ariaSort === "descending" : at < TEXT_COLUMNS;
  for (const other of table.querySelectorAll("th")) {
    other.ariaSort = null;
  }
  header.ariaSort = ascending ? "ascending" : "descending";
  table.ariaBusy = "true";
  /** @param {Entry} entry */
  const key = ({ keys }) => (at < TEXT_COLUMNS ? keys[at] : keys[3][at - TEXT_COLUMNS]);
  const direction = ascending ? 1 : -1;
  (await entries).sort((a, b) => direction * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
  await update(rowsAtOnce);
}

for (const header of table.querySelectorAll("th")) {
  header.querySelector("button")?.addEventListener("click", () => sortBy(header));
}
filter.addEventListener("input", () => update(rowsAtOnce));
onlyFindings.addEventListener("change", () => update(rowsAtOnce));
more.addEventListener("click", () => update(limit + rowsAtOnce));
// A link such as audit.html#web_etl opens the page with that filter.
filter.value ||= [...new URLSearchParams(location.hash.slice(1)).keys()].join(" ");
update(rowsAtOnce);
