//! Files as people save them.

use crate::support::{SHOP, Scratch, path, run};

/// The same text with Windows line ends, a byte-order mark, in UTF-16, and among blank lines.
pub fn variants(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(bytes).collect();
    [
        windows.clone().into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("\n\n{}\n\n", text.replace('\n', "\n\n")).into(),
    ]
}

/// `args` end with the flag that takes the file. `result` picks what must not change.
#[track_caller]
pub fn assert_same(args: &[&str], text: &str, result: impl Fn(serde_json::Value) -> serde_json::Value) {
    let read = |bytes: &[u8]| result(run(&[args, &[Scratch::new(bytes).name(), "--format=json"]].concat()).json());
    let clean = read(text.as_bytes());
    assert!(!clean.is_null());
    for variant in variants(text) {
        assert_eq!(read(&variant), clean);
    }
}

#[test]
fn every_reader_takes_every_form() {
    let stages = |mut report: serde_json::Value| report["statements"][0]["stages"].take();
    let script = "-- é\nset hive.exec.reducers.max=7;\nselect *\nfrom orders\ndistribute by store_id\n";
    let site = "<?xml version=\"1.0\"?>\n<configuration>\n<property>\n<name>hive.exec.reducers.max</name>\n<value>7</value>\n</property>\n</configuration>\n";
    assert_same(&["advise", SHOP, "-f"], script, stages);
    assert_same(&["advise", SHOP, "orders", "-i"], script, stages);
    assert_same(&["advise", SHOP, "orders", "--conf"], site, stages);
    let snapshot = std::fs::read_to_string(path("tests/recorded/shop/3.1.snapshot")).unwrap();
    assert_same(&["advise", "shop.events", "--snapshot"], &snapshot, stages);
    let options = "select = [\"zero-rows\"]\n[thresholds]\nerror-bytes = \"1TB\"\n";
    assert_same(&["audit", SHOP, "--config"], options, |mut report| report["findings"].take());
}

#[test]
fn a_file_past_the_limit_is_refused() {
    run(&["advise", SHOP, "-f", Scratch::new(vec![b' '; 17 << 20]).name()]).assert_error("16 MiB");
}
