//! Listings of local files, and of an S3 server with faults. The live tests list a real HDFS and a real S3.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::scripted::{Reply, Server, Warehouse};
use crate::support::{Output, Scratch, items, run};

const CHECK: [&str; 6] =
    ["audit", "db", "--check-files", "--select=stale-stats", "--threshold=info-bytes=0", "--format=json"];
const SIZE: [&str; 4] = ["advise", "db.t0", "--engine=mr", "--format=json"];

/// A table that was analyzed while it held one file of 5,000 bytes.
fn table_at(location: String) -> Server {
    let figures = [("numRows", "10"), ("numFiles", "1"), ("totalSize", "5000")];
    let parameters = figures.into_iter().chain([("COLUMN_STATS_ACCURATE", r#"{"BASIC_STATS":"true"}"#)]);
    let parameters = parameters.map(|(key, value)| (key, value.to_owned())).collect();
    Server::start(Warehouse { location, parameters, ..Warehouse::of(1, 0) }, |_| Reply::Usual)
}

fn believed_bytes(output: &Output) -> Option<i64> {
    output.json()["statements"][0]["stages"][0]["believed_bytes"].as_i64()
}

#[test]
fn hidden_names_count_for_the_planner_and_not_against_the_statistics() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("_table");
    let write = |name: &str| {
        fs::create_dir_all(table.join(name).parent().unwrap())
            .and_then(|()| fs::write(table.join(name), [0; 5000]))
            .unwrap()
    };
    ["000000_0", ".hive-staging_1/-ext-10000/000000_0", "_temporary/0/part-0", "sub/_metadata"]
        .into_iter()
        .for_each(write);
    let server = table_at(format!("file:{}", table.display()));
    let first = Scratch::new(server.run(&["snapshot", "db", "-o-"]).stdout);
    let copy = Scratch::new(run(&["snapshot", "db", "-o-", "--snapshot", first.name()]).stdout);
    let stored = |args: &[&str]| run(&[args, &["--snapshot", copy.name()]].concat());
    let findings = |output: Output| items(&output.json()["findings"]).len();
    assert_eq!([server.run(&CHECK), stored(&CHECK)].map(findings), [0; 2]);
    assert_eq!([server.run(&SIZE), stored(&SIZE)].map(|it| believed_bytes(&it)), [Some(20_000); 2]);
    write("sub/copied_in");
    assert_eq!(findings(server.run(&CHECK)), 1);
}

#[test]
fn files_that_could_not_be_checked_are_not_called_clean() {
    let folder = tempfile::tempdir().unwrap();
    let output = table_at(format!("file:{}/gone", folder.path().display())).run(&CHECK);
    assert!(output.status == 2 && output.stderr.contains("could not list 1 location of db.t0"), "{}", output.stderr);
}

/// `answer` gets a request's head, and gives a status with any headers, and a body.
fn s3(answer: impl Fn(&str) -> (String, &'static str) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: String =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
            let (status, body) = answer(&head);
            _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            );
        }
    });
    endpoint
}

const LISTING: &str = "<ListBucketResult><Contents><Key>dt=20240403/h=401404/a</Key><Size>777</Size>\
    <LastModified>2024-04-03T00:00:00Z</LastModified></Contents></ListBucketResult>";

/// The path holds the digits of three statuses.
fn size_on(endpoint: &str) -> Output {
    let endpoint = format!("--hiveconf=fs.s3a.endpoint={endpoint}");
    let keys = [&endpoint, "--hiveconf=fs.s3a.access.key=id", "--hiveconf=fs.s3a.secret.key=FAKE"];
    table_at("s3a://lake/dt=20240403/h=401404".into()).run(&[&SIZE[..], &keys].concat())
}

#[test]
fn a_failure_of_s3_is_told_by_its_status() {
    for (endpoint, note) in [
        (s3(|_| ("403 Forbidden".into(), "")), "it refused the keys"),
        (s3(|_| ("404 Not Found".into(), "")), "there is no such bucket"),
        (s3(|_| ("503 Slow Down".into(), "")), "it answered 503"),
        (s3(|_| ("301 Moved".into(), "")), "it is in another region"),
        (s3(|_| ("200 OK".into(), "<<")), "is not S3's"),
        ("http://127.0.0.1:1".into(), "it could not be reached"),
    ] {
        let notes = size_on(&endpoint).json()["notes"].to_string();
        assert!(notes.contains(note), "`{note}` is not in {notes}");
    }
}

#[test]
fn a_bucket_is_asked_again_in_the_region_that_it_names() {
    for status in ["301 Moved", "400 Bad Request"] {
        let endpoint = s3(move |head| match head.contains("/eu-west-1/s3/aws4_request") {
            true => ("200 OK".into(), LISTING),
            false => (format!("{status}\r\nx-amz-bucket-region: eu-west-1"), ""),
        });
        assert_eq!(believed_bytes(&size_on(&endpoint)), Some(777));
    }
}

#[test]
fn a_redirect_to_another_server_is_not_followed() {
    let other = s3(|_| ("200 OK".into(), LISTING));
    assert_eq!(believed_bytes(&size_on(&other)), Some(777));
    let redirecting = s3(move |_| (format!("307 Temporary Redirect\r\nLocation: {other}/lake"), ""));
    assert_eq!(believed_bytes(&size_on(&redirecting)), Some(5000));
}
