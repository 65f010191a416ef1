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
from hivelab.paths import PROJECT

MARKUP = "<img src=x onerror=document.title=1>"
# Uses the page as a person would, and leaves what it saw in the document.
VISIT = """<script>
const names = () => [...document.querySelectorAll("tbody tr:not([hidden]) .name")].map((it) => it.firstChild.data);
const click = (text) => [...document.querySelectorAll("th button")].find((it) => it.textContent === text).click();
const type = (text) => { filter.value = text; filter.dispatchEvent(new Event("input")); return names(); };
const seen = { all: names(), images: document.images.length, bars: document.querySelectorAll(".partitions i").length };
click("Rows"); seen.byRows = names();
click("Table"); seen.byName = names();
seen.filtered = type("zero-rows");
type(""); onlyFindings.click(); seen.withFindings = names();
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
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--dump-dom"]
    flags += ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-component-update", "--disable-sync"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [browser, *flags, (folder / "audit.html").as_uri()]
    document = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(html.unescape(re.search('data-seen="([^"]*)"', document)[1]))


class Page(unittest.TestCase):
    def test_it_sorts_and_filters_and_shows_names_as_text(self):
        snapshot = (PROJECT / "data/demo.snapshot").read_text().replace('"name":"words"', f'"name":"{MARKUP}"')
        command = ["audit", "shop", "--snapshot=-"]
        report = hivetune.report(*command, stdin=snapshot)
        with tempfile.TemporaryDirectory() as folder:
            seen = visit(hivetune.output(*command, "--format=html", stdin=snapshot), Path(folder))
        self.assertEqual(seen["all"], [table["name"] for table in report["tables"]])
        self.assertIn(f"shop.{MARKUP}", seen["all"])
        self.assertEqual((seen["images"], seen["requests"], seen["bars"]), (0, 0, 12))
        self.assertEqual(seen["byRows"][0], max(report["tables"], key=lambda table: table["rows"] or 0)["name"])
        self.assertEqual(seen["byName"], sorted(seen["all"]))
        self.assertEqual(seen["filtered"], ["shop.scores"])
        self.assertEqual(set(seen["withFindings"]), {finding["table"] for finding in report["findings"]})

    def test_a_plan_shows_each_stage_and_edge_and_the_lines_to_copy(self):
        snapshot = (PROJECT / "data/demo.snapshot").read_text().replace('"name":"words"', '"name":"<img src=x>"')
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
