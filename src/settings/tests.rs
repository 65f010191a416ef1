use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::*;
use crate::base::{Engine, Release};

fn stock(release: Release) -> Settings {
    Settings::new(release.into(), [("SLOTS".to_owned(), "40".to_owned())])
}

fn site(body: &str) -> String {
    format!("<configuration xmlns:xi='http://www.w3.org/2001/XInclude'>\n{body}\n</configuration>")
}

fn property(key: &str, value: &str, extra: &str) -> String {
    format!("<property><name>{key}</name><value>{value}</value>{extra}</property>\n")
}

fn read(settings: &mut Settings, name: &str, body: &str) -> Result<(), Error> {
    let load = |path: &Path| match path.to_str() {
        Some("conf/more.xml") => Ok(site(&property(key::MAX_REDUCERS, "500", "<final>true</final>"))),
        Some("conf/self.xml") => Ok(site("<xi:include href='self.xml'/>")),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    read_site_file(&Path::new("conf").join(name), &site(body), &load)?.iter().for_each(|it| settings.add_property(it));
    Ok(())
}

#[test]
fn defaults_follow_the_release() {
    let read = Release::ALL.map(|release| Tuning::read(&stock(release)).unwrap());
    assert_eq!(read.map(|it| it.fetch_column_stats), [false, false, false, false, true, true, true]);
    assert_eq!(read.map(|it| it.deserialization_factor), [1.0, 1.0, 1.0, 10.0, 10.0, 10.0, 10.0]);
    assert_eq!(read.map(|it| it.engine), [Engine::Tez; 7]);
    assert_eq!(read.map(|it| it.answer_from_stats), [false, false, true, true, true, true, true]);
    assert_eq!(read.map(|it| it.bloom_filters), [false, false, true, true, true, true, true]);
}

#[test]
fn every_hive_key_of_ours_exists_in_some_release() {
    for key in key::ALL.iter().filter(|key| !key.starts_with("spark.")) {
        assert!(Release::ALL.iter().any(|&release| keys::declared(release, key).is_some()), "{key}");
    }
}

#[test]
fn only_what_was_chosen_for_the_metastore_counts() {
    let mut settings = stock(Release::V4_0);
    let values = [
        (key::ENGINE, "mr"),
        (key::FETCH_COLUMN_STATS, "false"),
        (key::MAX_REDUCERS, "77"),
        (key::FIXED_REDUCERS, "1"),
    ];
    settings.add_metastore_values(&BTreeMap::from(values.map(|(k, v)| (k.into(), v.into()))), Release::V2_3);
    let tuning = Tuning::read(&settings).unwrap();
    assert_eq!(
        (tuning.engine, tuning.fetch_column_stats, tuning.max_reducers, tuning.fixed_reducers),
        (Engine::Tez, true, 77, -1)
    );
}

#[test]
fn a_final_value_beats_later_files_and_loses_to_the_session() {
    let mut settings = stock(Release::V3_1);
    let body = format!(
        "<xi:include href='more.xml'/><xi:include href='gone.xml'><xi:fallback/></xi:include>{}",
        property(key::MAX_REDUCERS, "9", "")
    );
    read(&mut settings, "hive-site.xml", &body).unwrap();
    assert_eq!(Tuning::read(&settings).unwrap().max_reducers, 500);
    assert_eq!(settings.origin(key::MAX_REDUCERS).to_string(), "conf/more.xml line 2");
    settings.set(key::MAX_REDUCERS, "7", Origin::Flag("-e")).unwrap();
    assert_eq!(Tuning::read(&settings).unwrap().max_reducers, 7);
    settings.reset(&[], false, &Origin::Default);
    assert_eq!(Tuning::read(&settings).unwrap().max_reducers, 500);
}

#[test]
fn references_and_old_names_are_followed() {
    let mut settings = stock(Release::V3_1);
    let body = property("mapred.reduce.tasks", "${count}", "") + &property("count", "${env.SLOTS}${env.NONE:-0}", "");
    read(&mut settings, "hive-site.xml", &body).unwrap();
    assert_eq!(Tuning::read(&settings).unwrap().fixed_reducers, 400);
}

#[test]
fn hive_s_defaults_cover_hadoop_s_files() {
    let mut settings = stock(Release::V3_1);
    read(
        &mut settings,
        "mapred-site.xml",
        &(property(key::FIXED_REDUCERS, "1", "") + &property(key::MAP_MEMORY_MB, "4096", "")),
    )
    .unwrap();
    let tuning = Tuning::read(&settings).unwrap();
    assert_eq!((tuning.fixed_reducers, tuning.map_memory_mb), (-1, 4096));
}

#[test]
fn includes_neither_loop_nor_leave_the_machine() {
    for (href, message) in
        [("self.xml", "include itself"), ("http://a.invalid/x.xml", "local files only"), ("gone.xml", "cannot include")]
    {
        let error =
            read(&mut stock(Release::V3_1), "hive-site.xml", &format!("<xi:include href='{href}'/>")).unwrap_err();
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn slips_that_would_change_the_answer_are_errors() {
    for (key, value, message) in [
        (key::BYTES_PER_REDUCER, "1G", "plain digits"),
        (key::MAX_REDUCERS, "3000000000", "up to 2147483647"),
        ("hive.exec.reducer.max", "5", "did you mean `hive.exec.reducers.max`"),
        ("HIVE.EXEC.REDUCERS.MAX", "5", "did you mean `hive.exec.reducers.max`"),
        ("mapred.reduce.tasks", "abc", "whole number"),
    ] {
        let error = stock(Release::V3_1).set_by_flag(key, value, "--hiveconf").unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn values_are_read_as_hive_reads_them() {
    let mut settings = stock(Release::V3_1);
    for (key, value) in [
        (key::MAX_FACTOR, "1.5f"),
        (key::AUTO_PARALLELISM, "yes"),
        (key::MAP_AGGREGATION, "FALSE"),
        ("hive.vendor.key", "x"),
    ] {
        settings.set_by_flag(key, value, "--hiveconf").unwrap();
    }
    let tuning = Tuning::read(&settings).unwrap();
    assert_eq!((tuning.max_factor, tuning.auto_parallelism, tuning.map_aggregation), (1.5, false, false));
    assert_eq!(settings.warnings().len(), 1);
}
