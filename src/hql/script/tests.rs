use serde_json::Value;

use super::*;

fn bare(text: &str) -> String {
    text.replace("\\;", ";").split_whitespace().collect()
}

fn is_within(part: &str, whole: &str) -> bool {
    let mut rest = whole.chars();
    part.chars().all(|c| rest.any(|it| it == c))
}

/// `lab/record scripts` has run these through each client, and noted what it sent and whether Hive took it all.
#[test]
fn scripts_are_cut_as_the_real_clients_cut_them() {
    let mut checked = 0;
    // The lab has no clients of later releases.
    for release in Release::ALL.into_iter().filter(|&it| it.is_mirrored() && it <= Release::V4_0) {
        let file = format!("{}/tests/recorded/scripts/{release}.jsonl", env!("CARGO_MANIFEST_DIR"));
        for line in std::fs::read_to_string(file).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            let script = case["script"].as_str().unwrap();
            for (client, real) in [(Client::CommandLine, &case["command_line"]), (Client::Beeline, &case["beeline"])] {
                let Some(sent) = real["sent"].as_array() else { continue };
                let context = format!("{client} of {release}:\n{script}\n{sent:#?}");
                let mut reading = Reading::new(script, client, release);
                reading.pieces.retain(|it| it.fault.is_none_or(|(fault, _)| fault != Fault::SkippedAfterHash));
                check(&reading, sent, real, &context);
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 5 * 120);
}

fn check(reading: &Reading, sent: &[Value], real: &Value, context: &str) {
    let is_comment =
        |line: &str| line.trim().is_empty() || line.trim().starts_with("--") || line.trim().starts_with('#');
    let sent: Vec<&str> = sent.iter().filter_map(Value::as_str).filter(|it| !it.lines().all(is_comment)).collect();
    // The command line still has the comments of a statement when it is noted.
    for (piece, sent) in reading.pieces.iter().zip(&sent) {
        assert!(is_within(&bare(&piece.text), &bare(sent)), "{piece:?} by {context}");
    }
    let names = reading.pieces.iter().filter_map(|piece| match Command::of(&piece.text) {
        Command::Set { key: "mapred.job.name", value } => Some(bare(value)),
        _ => None,
    });
    if real["ran"] == true {
        assert!(reading.works(), "{context}");
        assert_eq!(reading.pieces.len(), sent.len(), "{context}");
        assert_eq!(
            names.into_iter().next_back(),
            real["name"].as_str().map(bare).filter(|it| !it.is_empty()),
            "{context}"
        );
    } else {
        // Hive also refuses a number with a comment or another statement in it.
        let is_refused = |piece: &Piece| {
            let is_odd = |value: &str| value.contains(['\n', '#']) || value.contains("--");
            piece.fault.is_some() || matches!(Command::of(&piece.text), Command::Set { value, .. } if is_odd(value))
        };
        let stopped_at = &reading.pieces[sent.len().saturating_sub(1)..reading.pieces.len().min(sent.len() + 1)];
        assert!(stopped_at.iter().any(is_refused), "{stopped_at:?} by {context}");
        assert!(reading.pieces[..sent.len().saturating_sub(1)].iter().all(|it| it.fault.is_none()), "{context}");
    }
}

fn texts(script: &str, release: Release) -> Vec<String> {
    split_script(script, release).likely.pieces.into_iter().map(|piece| piece.text).collect()
}

#[test]
fn the_client_that_can_run_a_script_reads_it() {
    assert_eq!(texts("set a=etl--daily;\nselect 1;\n", Release::V2_3), ["set a=etl--daily", "select 1"]);
    assert_eq!(texts("set a=etl--daily;\nselect 1;\n", Release::V3_1), ["set a=etl", "select 1"]);
    assert_eq!(texts("select 1 -- it's\n;\nselect 2;\n", Release::V3_1), ["select 1", "select 2"]);
    assert_eq!(texts("select 1\n# x\n+ 2;\n", Release::V2_3), ["select 1\n   \n+ 2"]);
    assert_eq!(texts("add jar /x/*.jar; !ls;\nselect 1;", Release::V4_0), ["add jar /x/*.jar", "!ls", "select 1"]);
    assert_eq!(texts("!set maxWidth 99\nselect 1;", Release::V2_3), ["!set maxWidth 99", "select 1"]);
    assert_eq!(texts("set a=it's;\nselect 1;\nset b=it's;\n", Release::V2_3)[1], "select 1");
}

#[test]
fn a_statement_in_a_value_is_told_from_a_query_in_a_variable() {
    let swallows = |script: &str| split_script(script, Release::V3_1).likely.pieces[0].swallowed().is_some();
    for script in ["set a=1\nselect 1;", "set hivevar:d=2024\n\nset b=2;", "set a=f(1)\ninsert into t select 1;"] {
        assert!(swallows(script), "{script}");
    }
    for value in ["(\n  select 1\n)", "'a\nselect b'", "\nselect 1", "select 1\nunion all\nselect 2", "a,\nb\nfrom t"] {
        assert!(!swallows(&format!("set hivevar:q={value};")), "{value}");
    }
}
