//! `docs/rules.md` is made from the comments that open the rules' files.

use crate::base::number::grouped;
use crate::base::testing::assert_generated;
use crate::rules::{RULES, Thresholds};

const INTRODUCTION: &str = "# Audit rules

This page is generated from the rules' own comments. Findings are ranked by the bytes that they concern. A finding's
severity is the lesser of how bad it is and how large, so small tables stay quiet. [Iceberg](iceberg.md) tables get
`small-files`, `delete-files` and `old-snapshots`, and Hudi and Delta tables `lake-stats`. Views, Paimon tables and
those of other storage handlers are listed with their kind, and get no verdict.
";

#[test]
fn the_page_of_rules_is_up_to_date() {
    let mut page = INTRODUCTION.to_owned();
    for rule in RULES {
        page += &format!("\n## `{}`\n\n", rule.code);
        let file = format!("{}/src/rules/{}.rs", env!("CARGO_MANIFEST_DIR"), rule.code.replace('-', "_"));
        let source = std::fs::read_to_string(file).unwrap();
        page.extend(source.lines().map_while(|line| line.strip_prefix("//!")).map(|line| format!("{}\n", line.trim())));
    }
    page +=
        "\n## Thresholds\n\nChange one with `--threshold NAME=VALUE`, or in the [options file](audit.md#options).\n\n";
    page += "| Name | Default | Meaning |\n| --- | ---: | --- |\n";
    for (name, default, meaning) in Thresholds::ALL {
        page += &format!("| `{}` | {} | {meaning} |\n", name.replace('_', "-"), grouped(*default));
    }
    assert_generated("docs/rules.md", &page);
}
