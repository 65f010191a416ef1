use std::io::Write;

use chrono::NaiveDate;
use proptest::prelude::*;

use super::iceberg::{Manifest, Metadata, Problem};
use super::*;
use crate::base::testing::seeded;
use crate::catalog::{Literal, Predicate, Test};

/// Of the table that Iceberg's Java library wrote.
const METADATA: &[u8] = include_bytes!("../../tests/recorded/iceberg/metadata.json.gz");
const LIST: &[u8] = include_bytes!("../../tests/recorded/iceberg/list.avro");
const MANIFEST: &[u8] = include_bytes!("../../tests/recorded/iceberg/manifest.avro");

fn head() -> Head {
    Metadata::parse(METADATA).unwrap().head
}

fn read(manifest: &Manifest, file: &[u8]) -> Result<usize, Problem> {
    let (head, mut count) = (head(), 0);
    manifest.read(file, &head, &head.fields, true, &mut |_| count += 1).map(|()| count)
}

/// The examples in the appendix of Iceberg's specification. With more buckets than hashes, the bucket is the hash.
#[test]
fn values_hash_as_the_specification_says() {
    let day = NaiveDate::from_ymd_opt(2017, 11, 16).unwrap();
    for (kind, literal, hash) in [
        (Kind::Integer, Literal::Whole(34), 2_017_239_379),
        (Kind::Decimal(2), Literal::Real(14.20), -500_754_589),
        (Kind::Date, Literal::Date(day), -653_330_422),
        (Kind::Timestamp, Literal::Timestamp(day.and_hms_opt(22, 31, 8).unwrap()), -2_047_944_441),
        (Kind::Text, Literal::Text("iceberg".into()), 1_210_000_089),
    ] {
        let bucket = Transform::Bucket(1 << 31).project(&kind.bind(&Test::In(vec![literal])).unwrap(), kind);
        assert_eq!(bucket, Some(Test::In(vec![Datum::Whole((hash & i32::MAX).into())])), "{kind:?}");
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let (head, mut listed) = (head(), Manifest::default());
    listed.live_files = read(&listed, MANIFEST).ok().map(|count| count as i64);
    assert!(listed.live_files > Some(0) && !Manifest::list(LIST, &head).unwrap().is_empty());
    for length in (0..LIST.len()).rev().take(1500) {
        assert!(Manifest::list(&LIST[..length], &head).is_err(), "{length}");
    }
    for length in (0..MANIFEST.len()).rev().take(600) {
        assert!(listed.read(&MANIFEST[..length], &head, &[], false, &mut drop).is_err(), "{length}");
    }
    assert!((0..METADATA.len()).step_by(7).all(|length| Metadata::parse(&METADATA[..length]).is_err()));
}

/// A file of one block.
fn avro(schema: &str, count: usize, block: &[u8]) -> Vec<u8> {
    let long = |value: usize| {
        let mut groups: Vec<u8> = (0..5).map(|at| (value << 1 >> (7 * at)) as u8 | 0x80).collect();
        groups.push(0);
        groups
    };
    let bytes = |bytes: &[u8]| [&long(bytes.len()), bytes].concat();
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(block).unwrap();
    let properties = ["avro.codec", "deflate", "avro.schema", schema].map(|it| bytes(it.as_bytes())).concat();
    let sync = vec![7; 16];
    [b"Obj\x01".into(), long(2), properties, long(0), sync.clone(), long(count), bytes(&packer.finish().unwrap()), sync]
        .concat()
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let record = |field: &str| format!(r#"{{"type":"record","name":"r","fields":[{field}]}}"#);
    let vast = avro(&record(r#"{"name":"a","type":"long"}"#), 1, &vec![0; 33 << 20]);
    assert!(matches!(read(&Manifest::default(), &vast), Err(Problem::TooLarge(_))));
    let empty_partition = r#"{"name":"partition","type":{"type":"record","name":"p","fields":[]}}"#;
    for field in [
        "",
        empty_partition,
        r#"{"name":"a","type":{"type":"array","items":"null"}}"#,
        r#"{"name":"a","type":{"type":"array","items":{"type":"fixed","name":"f","size":0}}}"#,
        &format!(r#"{empty_partition},{{"name":"a","type":{{"type":"array","items":"p"}}}}"#),
    ] {
        let file = avro(&record(field), 1 << 31, &[]);
        assert_eq!(read(&Manifest::default(), &file), Err(Problem::Damaged("its schema makes no sense")), "{field}");
    }
}

fn transforms() -> impl Strategy<Value = (Kind, Transform)> {
    let of_numbers = [Transform::Identity, Transform::Bucket(3), Transform::Truncate(7)];
    let of_times = [Transform::Year, Transform::Month, Transform::Day, Transform::Bucket(4)];
    let numbers = [Kind::Integer, Kind::Decimal(1)].map(|kind| of_numbers.map(|it| (kind, it)));
    prop::sample::select([numbers.as_flattened(), &of_times.map(|it| (Kind::Date, it))].concat())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_file_with_a_row_that_passes_is_kept(
        (kind, transform) in transforms(),
        value in -400..400_i32,
        tenths_off in -25..25_i32,
        operator in 0..6_usize,
    ) {
        // Both are in tenths of the column's unit, and the literal may lie between two of its values.
        let (own, limit) = (value * 10, value * 10 + tenths_off);
        let literal = match kind {
            Kind::Date => Literal::Timestamp(chrono::DateTime::from_timestamp(i64::from(limit) * 8640, 0).unwrap().naive_utc()),
            Kind::Integer => Literal::Real(f64::from(limit) / 10.0),
            _ => Literal::Real(f64::from(limit) / 100.0),
        };
        let (test, passes) = match operator {
            0 => (Test::Less(literal), own < limit),
            1 => (Test::AtMost(literal), own <= limit),
            2 => (Test::Greater(literal), own > limit),
            3 => (Test::AtLeast(literal), own >= limit),
            4 => (Test::In(vec![literal]), own == limit),
            _ => (Test::NotIn(vec![literal]), own != limit),
        };
        let head = Head {
            fields: vec![Field { id: 1, name: "c".into(), kind }],
            specs: [(0, vec![PartitionField { name: "p".into(), source: 1, transform }])].into(),
            ..Head::default()
        };
        let datum = Datum::Whole(value.into());
        let file = File {
            content: Content::Data, spec: 0, partition: vec![transform.apply(&datum, kind)], sequence: 0, rows: 1, bytes: 1, path: None,
            bounds: vec![Bounds { low: Some(datum.clone()), high: Some(datum), ..Bounds::default() }],
        };
        let is_kept = Pruning::new(&head, &Predicate::Test("c".into(), test), &|_| false).keeps(&file);
        // Bounds say nothing against a test for inequality.
        prop_assert_eq!(is_kept, passes || operator == 5 && transform != Transform::Identity);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damage_never_panics(file in prop::sample::select(vec![LIST, MANIFEST]), changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut bytes = file.to_vec();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        crate::fuzzing::iceberg(&bytes);
    }
}
