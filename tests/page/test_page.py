"""The HTML pages in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "lab"))

from hivelab import hivetune
from hivelab.paths import RECORDED

SHOP = (RECORDED / "shop/3.1.snapshot").read_text()
MARKUP = "<img src=x onerror=document.title=1>"
# Uses the page as a person would, and leaves what it saw in the document.
VISIT = """<script type="module">
const names = async () => {
    while (table.ariaBusy === "true") await new Promise((done) => setTimeout(done));
    return [...document.querySelectorAll("tbody .name")].map((it) => it.firstChild.data);
};
const click = (text) => {
    [...document.querySelectorAll("button")].find((it) => it.textContent === text).click();
    return names();
};
const type = (text) => { filter.value = text; filter.dispatchEvent(new Event("input")); return names(); };
const seen = { first: await names(), bars: document.querySelectorAll(".partitions i").length };
seen.more = await click("Show more");
seen.byRows = await click("Rows");
seen.byName = await click("Table");
seen.images = document.images.length;
seen.filtered = await type("zero-rows");
seen.repairs = [...document.querySelectorAll("tbody pre")].map((it) => it.textContent);
await type("");
onlyFindings.click();
seen.withFindings = await names();
seen.requests = performance.getEntriesByType("resource").length;
document.body.dataset.seen = JSON.stringify(seen);
</script>"""


PICTURE = """<script>
const boxes = [...document.querySelectorAll("svg g")].map((it) => it.querySelector(".box").getBoundingClientRect());
const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
document.body.dataset.seen = JSON.stringify({
    names: [...document.querySelectorAll("svg .name:not(.count)")].map((it) => it.textContent),
    edges: document.querySelectorAll("svg path:not(.pruning)").length,
    overlaps: boxes.filter((a) => boxes.some((b) => meet(a, b))).length,
    lines: document.querySelector("pre")?.textContent ?? "",
    images: document.images.length,
    requests: performance.getEntriesByType("resource").length,
});
</script>"""


def visit(page, folder, script=VISIT):
    browser = shutil.which("chromium") or shutil.which("google-chrome") or sys.exit("this test needs `chromium`")
    (folder / "audit.html").write_text(page.replace("</body>", f"{script}</body>"))
    flags = ["--headless", f"--user-data-dir={folder}/profile", "--disable-background-networking"]
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"]
    flags += ["--dump-dom", "--virtual-time-budget=600000"]
    flags += ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-component-update", "--disable-sync"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [browser, *flags, (folder / "audit.html").as_uri()]
    document = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(html.unescape(re.search('data-seen="([^"]*)"', document)[1]))


def audit(snapshot):
    """The report, the page, and what a visit to the page saw."""
    command = ["audit", "shop", "--snapshot=-"]
    page = hivetune.output(*command, "--format=html", stdin=snapshot)
    with tempfile.TemporaryDirectory() as folder:
        return hivetune.report(*command, stdin=snapshot), page, visit(page, Path(folder))


def worst_first(report):
    faulty = [finding["table"] for finding in report["findings"]]
    return list(dict.fromkeys(faulty + [table["name"] for table in report["tables"]]))


def many_tables(count):
    """The shop's tables without partitions, over and over, and one small one whose name is markup."""
    header, database, *records = map(json.loads, SHOP.splitlines())
    models = [it["table"] for it in records if "table" in it and not it["table"]["partition_keys"]]
    tables = [models[at % len(models)] | {"name": f"t{at}"} for at in range(count - 1)]
    tables.append(next(it for it in models if it["name"] == "stores") | {"name": MARKUP})
    end = {"end": {"tables": count, "partitions": 0}}
    return "\n".join(map(json.dumps, [header, database, *({"table": it} for it in tables), end]))


class Page(unittest.TestCase):
    def test_it_sorts_and_filters_and_shows_names_as_text(self):
        report, _, seen = audit(SHOP.replace('"name":"words"', f'"name":"{MARKUP}"'))
        self.assertEqual(seen["first"], worst_first(report))
        self.assertIn(f"shop.{MARKUP}", seen["first"])
        self.assertEqual((seen["images"], seen["requests"], seen["bars"]), (0, 0, 12))
        self.assertEqual(seen["byRows"][0], max(report["tables"], key=lambda table: table["rows"] or 0)["name"])
        self.assertEqual(seen["byName"], sorted(seen["first"]))
        self.assertEqual(seen["filtered"], ["shop.scores"])
        self.assertEqual(set(seen["withFindings"]), {finding["table"] for finding in report["findings"]})

    def test_a_large_audit_is_small_and_every_table_can_be_found(self):
        report, page, seen = audit(many_tables(3000))
        self.assertLess(len(page), 3000 * 200)
        self.assertEqual((seen["first"], seen["more"]), (worst_first(report)[:200], worst_first(report)[:400]))
        self.assertEqual(seen["byName"], sorted(table["name"] for table in report["tables"])[:200])
        self.assertEqual((seen["byName"][0], seen["images"], seen["requests"]), (f"shop.{MARKUP}", 0, 0))
        fixes = {it["table"]: it["fix"] + "\n" for it in report["findings"] if it["rule"] == "zero-rows"}
        self.assertEqual(dict(zip(seen["filtered"], seen["repairs"], strict=True)), fixes)

    def test_a_plan_shows_each_stage_and_edge_and_the_lines_to_copy(self):
        snapshot = SHOP.replace('"name":"words"', '"name":"<img src=x>"')
        joins = "".join(f" left join orders t{at + 1} on t{at}.order_id = t{at + 1}.customer_id" for at in range(30))
        for subject in (
            ["readings"],
            ["`<img src=x>`"],
            ["-e", f"select count(distinct t30.status) from orders t0{joins}"],
        ):
            command = ["advise", *subject, "--snapshot=-", "--database=shop"]
            stages = hivetune.report(*command, stdin=snapshot)["statements"][0]["stages"]
            with tempfile.TemporaryDirectory() as folder:
                seen = visit(hivetune.output(*command, "--format=html", stdin=snapshot), Path(folder), PICTURE)
            self.assertEqual(seen["names"], [stage["name"] for stage in stages])
            self.assertEqual(seen["edges"], sum(len(stage["inputs"]) for stage in stages))
            self.assertEqual((seen["overlaps"], seen["images"], seen["requests"]), (0, 0, 0))
            self.assertEqual(
                seen["lines"], hivetune.output(*command, "--format=hql", stdin=snapshot).partition("\n")[2]
            )


if __name__ == "__main__":
    unittest.main()
