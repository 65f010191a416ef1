//! For every rule, tables where it fires and look-alikes where it stays quiet.

use super::*;
use crate::catalog::{Accuracy, Lake};
use crate::rules::Severity;

struct Examples {
    fires: Vec<Case>,
    quiet: Vec<Case>,
}

/// Of a million rows, as its catalog sums it up.
fn iceberg(files: i64, delete_files: i64, deleted: i64, snapshots: i64) -> Case {
    let summary = format!(
        r#"{{"total-records": "1000000", "total-files-size": "{GB}", "total-data-files": "{files}",
            "total-delete-files": "{delete_files}", "total-position-deletes": "{deleted}", "total-equality-deletes": "0"}}"#
    );
    let case = table(NOTHING).parameter("table_type", "ICEBERG").parameter("current-snapshot-summary", &summary);
    let case = case.parameter("snapshot-count", &snapshots.to_string());
    let lake = Lake::in_catalog(&case.selection.table, String::new());
    Case { selection: case.selection.with_lake(lake.into()), ..case }
}

fn examples(code: &str) -> Examples {
    let marked = |case: Case, mark: &str| case.with_parts(|part| part.accuracy = Arc::new(Accuracy::parse(mark)));
    let (fires, quiet) = match code {
        "zero-rows" => (
            vec![table(LOADED), partitions(&[(4, NOTHING)]).listed(GB, 4)],
            // Four files that hold only their footers.
            vec![table(NOTHING), table([0, 0, 2000, 4]), table(UNCOUNTED)],
        ),
        "zero-bytes" => (
            vec![
                partitions(&[(4, NOTHING)]).external(),
                partitions(&[(4, [-1, -1, 0, 0])]),
                partitions(&[(20, NOTHING), (2, SOUND)]),
                partitions(&[(300, SOUND), (8, NOTHING)]),
            ],
            vec![
                table(NOTHING).external(),
                partitions(&[(1, NOTHING)]).external(),
                partitions(&[(4, NOTHING)]).external().listed(0, 0),
                partitions(&[(4, [0, 0, 0, 1])]).external(),
                partitions(&[(4, NOTHING)]).transactional(),
                partitions(&[(2, SOUND), (3, NOTHING)]).external(),
                partitions(&[(10, NOTHING), (300, SOUND), (7, NOTHING)]).external(),
            ],
        ),
        "missing-stats" => (
            vec![table(UNCOUNTED), table([1000, 0, GB, 4]), partitions(&[(3, [-1; 4])])],
            vec![
                partitions(&[(1, SOUND), (1, UNCOUNTED)]),
                table([-1, -1, 1000, 1]),
                // No ANALYZE gives these a raw size.
                table([1000, 0, GB, 4]).stored_as("AvroContainerInputFormat"),
                table([1000, 0, GB, 4]).transactional(),
            ],
        ),
        "partial-stats" => (
            vec![partitions(&[(5, SOUND), (1, UNCOUNTED)])],
            vec![partitions(&[(6, UNCOUNTED)]), partitions(&[(5, SOUND), (1, NOTHING)])],
        ),
        "implausible-stats" => (
            vec![
                table([1000, 2000, GB, 4]).stored_as("MapredParquetInputFormat"),
                table([-5, GB, GB, 4]),
                table([1000, i64::MAX, GB, 4]),
                table([1000, GB, 0, 0]),
                table([0, GB, GB, 4]),
            ],
            vec![table([1000, 2000, GB, 4]), table(UNCOUNTED), table([1000, GB, 0, 0]).listed(GB, 4)],
        ),
        "foreign-stats" => (
            vec![table(UNCOUNTED).counted_by_spark(), table(LOADED).parameter("recordCount", "1000")],
            vec![table(SOUND).counted_by_spark(), table(UNCOUNTED)],
        ),
        "stale-stats" => (
            vec![marked(table(SOUND), "false"), table(SOUND).listed(2 * GB, 8)],
            // The fifth file is a marker such as `_SUCCESS`.
            vec![table(SOUND).listed(GB, 5), marked(table(UNCOUNTED), "false")],
        ),
        "missing-column-stats" => (
            vec![table(SOUND).on(Release::V4_0), table(SOUND).set("hive.stats.fetch.column.stats", "true")],
            vec![
                marked(table(SOUND), r#"{"COLUMN_STATS":{"id":"true","word":"true"}}"#).on(Release::V4_0),
                table(NOTHING).on(Release::V4_0),
                table(SOUND).on(Release::V4_0).set("hive.execution.engine", "mr"),
            ],
        ),
        "small-files" => (
            vec![table(CRUMBS)],
            vec![
                table([10, 1000, 1000, 1]),
                table(CRUMBS).transactional(),
                table(CRUMBS).with_table(|table| table.storage.buckets = Some(4096)),
            ],
        ),
        "huge-files" => (
            vec![table([1000, 15 * GB, 3 * GB, 1]).stored_as("TextInputFormat")],
            vec![table([1000, 3 * GB, 3 * GB, 1]).stored_as("TextInputFormat"), table([1000, 15 * GB, 3 * GB, 1])],
        ),
        "uneven-partitions" => (
            vec![partitions(&[(9, SOUND), (1, [1000, 40 * GB, 20 * GB, 80])])],
            vec![partitions(&[(99, SOUND), (1, [1000, 40 * GB, 20 * GB, 80])]), partitions(&[(10, SOUND)])],
        ),
        "many-partitions" => (
            vec![partitions(&[(10_000, [10, 9000, 9000, 1])])],
            vec![partitions(&[(9999, [10, 9000, 9000, 1])]), partitions(&[(10_000, SOUND)])],
        ),
        // 1,009 reducers of 256 MB take 258 GB.
        "reducer-cap" => (
            vec![table([GB, 300 * GB, 60 * GB, 200])],
            vec![
                table([GB, 200 * GB, 60 * GB, 200]),
                table([GB, 300 * GB, 60 * GB, 200]).set("hive.exec.reducers.max", "2000"),
            ],
        ),
        "needs-compaction" => (
            vec![table(CRUMBS).transactional()],
            vec![table(CRUMBS), table([GB, 20 * GB, 10 * GB, 40]).transactional()],
        ),
        "delete-files" => (
            vec![iceberg(100, 10, 10, 1), iceberg(1000, 10, 300_000, 1)],
            vec![iceberg(10, 9, 900_000, 1), iceberg(1000, 99, 99, 1), table(SOUND)],
        ),
        "old-snapshots" => {
            (vec![iceberg(4, 0, 0, 100)], vec![iceberg(4, 0, 0, 99), table(SOUND).parameter("snapshot-count", "500")])
        }
        "lake-stats" => (vec![table(SOUND).parameter("table_type", "DELTA")], vec![table(SOUND), iceberg(4, 0, 0, 1)]),
        _ => (Vec::new(), Vec::new()),
    };
    Examples { fires, quiet }
}

#[test]
fn every_rule_fires_and_stays_quiet() {
    for code in RULES.iter().map(|rule| rule.code) {
        let Examples { fires, quiet } = examples(code);
        assert!(!fires.is_empty() && !quiet.is_empty(), "{code} needs examples of both kinds");
        for (at, case) in fires.iter().enumerate() {
            assert!(case.finding(code).is_some(), "{code} misses example {at}");
        }
        for (at, case) in quiet.iter().enumerate() {
            assert_eq!(case.finding(code), None, "quiet example {at}");
        }
    }
}

#[test]
fn a_sound_table_has_no_finding() {
    assert_eq!(table(SOUND).findings(), []);
    assert_eq!(partitions(&[(30, SOUND)]).findings(), []);
}

#[test]
fn partitions_of_zero_bytes_have_an_unknown_size_and_mislead() {
    let case = partitions(&[(4, NOTHING)]).external().stored_as("TextInputFormat");
    let found = case.finding("zero-bytes").unwrap();
    assert_eq!((found.severity, found.misleads, found.bytes), (Severity::Warning, true, None));
    assert_eq!(found.repair.unwrap().bytes_read(), None);
}

#[test]
fn figures_of_hudi_and_delta_are_called_misleading_and_never_analyzed() {
    let hudi = |figures| table(figures).stored_as("org.apache.hudi.hadoop.HoodieParquetInputFormat");
    let columns = hudi(SOUND).selection.table.columns.len() as i64;
    let lists = "s3://lake/t/_symlink_format_manifest/";
    for (case, severity, words) in [
        (hudi([500_000_000, 500_000_000 * columns, 50 * GB, 2500]), Severity::Error, "exactly rows x columns"),
        (hudi(SOUND), Severity::Warning, "Hudi's writers do not keep up to date"),
        (table(UNCOUNTED).parameter("spark.sql.sources.provider", "delta"), Severity::Info, "Delta's old versions"),
        (
            table([-1, -1, 900, 1]).with_table(|it| it.storage.location = Some(lists.into())),
            Severity::Warning,
            "seems tiny",
        ),
    ] {
        let [found] = &case.findings()[..] else { panic!("{:?}", case.findings()) };
        assert_eq!((found.rule, found.severity, &found.repair), ("lake-stats", severity, &None));
        assert!(found.message.contains(words), "{}", found.message);
    }
    assert_eq!(hudi([-1; 4]).findings(), []);
}
