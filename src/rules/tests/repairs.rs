//! Repairs are safe or are comments, and each is one finding.

use super::*;
use crate::catalog::Column;
use crate::catalog::partition_name::NULL_VALUE;
use crate::rules::{Repair, TableRepair, one_per_repair};

fn repair(case: &Case, code: &str) -> Repair {
    case.finding(code).unwrap().repair.unwrap()
}

/// On 2.3, 3.1 and 4.0.
fn runs_unattended(case: Case, code: &str) -> [bool; 3] {
    [Release::V2_3, Release::V3_1, Release::V4_0].map(|it| repair(&case.clone().on(it), code).caution.is_none())
}

/// The rules of each finding.
fn merged(case: &Case) -> Vec<Vec<&'static str>> {
    let rules = |finding: &Finding| [finding].into_iter().chain(&finding.also).map(|it| it.rule).collect();
    one_per_repair(case.findings()).iter().map(rules).collect()
}

#[test]
fn concatenate_is_a_comment_where_it_can_lose_files() {
    assert_eq!(runs_unattended(table(CRUMBS), "small-files"), [false, true, true]);
    assert_eq!(runs_unattended(table(CRUMBS).external(), "small-files"), [false; 3]);
    let in_s3 = table(CRUMBS).with_table(|table| table.storage.location = Some("s3a://bucket/t".to_owned()));
    assert_eq!(runs_unattended(in_s3, "small-files"), [false; 3]);
}

#[test]
fn analyze_is_a_comment_only_where_it_does_harm() {
    assert_eq!(runs_unattended(table(UNCOUNTED), "missing-stats"), [true; 3]);
    assert_eq!(runs_unattended(table(UNCOUNTED).external(), "missing-stats"), [false, true, true]);
    let parquet = table(UNCOUNTED).stored_as("MapredParquetInputFormat");
    assert_eq!(runs_unattended(parquet.clone(), "missing-stats"), [false, true, true]);
    assert_eq!(runs_unattended(parquet.set("hive.execution.engine", "mr"), "missing-stats"), [true; 3]);
}

#[test]
fn a_compaction_is_only_queued() {
    let statements = repair(&table(CRUMBS).transactional(), "needs-compaction").statements();
    assert_eq!(statements, ["ALTER TABLE `db`.`t` COMPACT 'major'"]);
}

#[test]
fn for_columns_gives_no_value_to_a_typed_key_that_is_null() {
    let clauses = |key_type: &str| {
        let names = ["a=x/b=1".to_owned(), format!("a=x/b={NULL_VALUE}"), "a=y/b=1".to_owned()];
        let case = of_parts(names.iter().map(|name| part(name, SOUND)).collect())
            .with_table(|table| table.partition_keys[1] = Column::new("b", key_type.to_owned(), None))
            .on(Release::V4_0);
        let clause = |statement: &str| statement.split(['(', ')']).nth(1).unwrap().replace('`', "");
        let repair = repair(&case, "missing-column-stats");
        repair.each_part().map(|(statements, bytes)| (clause(&statements[0]), bytes.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(clauses("int"), [("a='x', b".to_owned(), 2 * GB), ("a='y', b='1'".to_owned(), GB)]);
    assert_eq!(clauses("string")[1], (format!("a='x', b='{NULL_VALUE}'"), GB));
}

#[test]
fn findings_that_one_statement_mends_are_one() {
    let from_spark = table(LOADED).counted_by_spark();
    assert_eq!(merged(&from_spark), [["zero-rows", "foreign-stats"]]);
    let on_2_3 = from_spark.clone().on(Release::V2_3).set("hive.stats.fetch.column.stats", "true");
    assert_eq!(merged(&on_2_3), [vec!["zero-rows", "foreign-stats"], vec!["missing-column-stats"]]);
    let with_columns = from_spark.on(Release::V4_0);
    assert_eq!(merged(&with_columns), [["zero-rows", "foreign-stats", "missing-column-stats"]]);
    let repair = one_per_repair(with_columns.findings()).remove(0).repair.unwrap();
    assert_eq!(repair.statements(), ["ANALYZE TABLE `db`.`t` COMPUTE STATISTICS FOR COLUMNS"]);
}

#[test]
fn a_joined_repair_has_the_partitions_of_both() {
    let case = partitions(&[(5, SOUND), (30, LOADED), (30, UNCOUNTED)]);
    assert_eq!(merged(&case), [["zero-rows", "partial-stats"]]);
    assert_eq!(one_per_repair(case.findings()).remove(0).repair.unwrap().each_part().count(), 60);
}

#[test]
fn a_wide_repair_joins_narrow_ones_that_are_otherwise_apart() {
    let case = partitions(&[(5, SOUND), (1, LOADED), (1, UNCOUNTED)]);
    assert_eq!(merged(&case), [["zero-rows"], ["partial-stats"]]);
    assert_eq!(merged(&case.counted_by_spark()), [["zero-rows", "partial-stats", "foreign-stats"]]);
}

#[test]
fn other_work_and_other_tables_stay_apart() {
    assert_eq!(merged(&table([-1, -1, GB, 5000])), [["missing-stats"], ["small-files"]]);
    let other = table(LOADED).with_table(|table| table.name = TableName::new("db", "other"));
    let findings = [table(LOADED), other, table(LOADED)].iter().flat_map(Case::findings).collect();
    assert_eq!(one_per_repair(findings).iter().map(|it| it.also.len()).collect::<Vec<_>>(), [0, 0]);
}

/// The statements of the table's one repair, without the table's name.
fn whole_repair(case: &Case, budget: Option<i64>) -> Vec<String> {
    let findings = one_per_repair(case.findings());
    let repair = TableRepair::new(findings.iter().filter_map(|it| it.repair.as_ref()), budget);
    repair.steps.iter().flat_map(Repair::statements).map(|it| it.replace(" TABLE `db`.`t`", "")).collect()
}

#[test]
fn a_table_s_repair_merges_files_first_and_counts_them_once() {
    let case = table([-1, -1, GB, 5000]);
    let (merge, count) = ("ALTER CONCATENATE", "ANALYZE COMPUTE STATISTICS NOSCAN");
    assert_eq!(whole_repair(&case, None), [merge, count]);
    let with_columns = case.set("hive.stats.fetch.column.stats", "true");
    assert_eq!(whole_repair(&with_columns, None), [merge, count, "ANALYZE COMPUTE STATISTICS FOR COLUMNS"]);
}

#[test]
fn a_table_s_repair_does_not_rely_on_a_step_that_may_not_run() {
    let steps = |case: &Case, budget| {
        let findings = case.findings();
        TableRepair::new(findings.iter().filter_map(|it| it.repair.as_ref()), budget).steps.len()
    };
    let case = table([-1, -1, GB, 5000]);
    assert_eq!([steps(&case, Some(GB)), steps(&case, Some(GB - 1)), steps(&case.external(), None)], [1, 2, 2]);
}

#[test]
fn a_table_s_repair_is_one_statement_where_its_findings_cover_every_partition() {
    let counts = |case: &Case| (merged(case).len(), whole_repair(case, None).len());
    assert_eq!(counts(&partitions(&[(2, LOADED), (2, UNCOUNTED)])), (2, 1));
    assert_eq!(counts(&partitions(&[(1, SOUND), (2, LOADED), (2, UNCOUNTED)])), (2, 4));
}
