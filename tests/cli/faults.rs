//! Servers that are not there, not a metastore, or broken.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use crate::scripted::{Call, Reply, Server, Warehouse};
use crate::support::{Output, SHOP, run};

/// The address of a server that answers each connection's first bytes with `reply`, and then hangs up or falls silent.
fn serve(reply: &'static [u8], hangs_up: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let uri = format!("thrift://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            _ = stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(reply));
            if !hangs_up {
                thread::spawn(move || stream.read_to_end(&mut Vec::new()));
            }
        }
    });
    uri
}

fn ask(reply: &'static [u8], hangs_up: bool) -> Output {
    run(&["advise", "shop.orders", "--metastore", &serve(reply, hangs_up), "--timeout=0.3"])
}

/// Asks a server that is sound until it is asked for the table.
fn describe(reply: impl Fn() -> Reply + Send + Sync + 'static) -> Output {
    let script = move |call: &Call| if call.method == "get_table_req" { reply() } else { Reply::Usual };
    Server::start(Warehouse::of(1, 0), script).run(&["describe", "db.t0"])
}

#[test]
fn a_refused_connection_names_the_address() {
    let output = run(&["describe", "shop.orders", "--metastore=thrift://127.0.0.1:1"]);
    output.assert_error("thrift://127.0.0.1:1: cannot connect: connection refused; check the address");
}

#[test]
fn a_silent_server_times_out() {
    ask(b"", false).assert_error("timed out after 0.3 s");
}

#[test]
fn other_services_are_named() {
    ask(b"HTTP/1.1 400 Bad Request\r\n\r\n", true).assert_error("HTTP");
    ask(b"\x15\x03\x03\0\x02\x02\x50", true).assert_error("TLS");
    ask(b"SSH-2.0-OpenSSH_9.2\r\n", true).assert_error("not Thrift");
    let unknown_method = b"\x80\x01\0\x03\0\0\0\x0agetVersion\0\0\0\x01\x08\0\x02\0\0\0\x01\0";
    ask(unknown_method, false).assert_error("HiveServer2");
}

#[test]
fn a_reply_that_is_cut_off_or_vast_is_an_error() {
    describe(|| Reply::CutOff).assert_error("the connection closed during get_table_req");
    // A table whose name claims 2 GiB, and one that claims as many partition keys.
    for field in [&b"\x0b\0\x01"[..], b"\x0f\0\x08\x0c"] {
        let vast = move || Reply::Body([b"\x0c\0\0\x0c\0\x01", field, b"\x7f\xff\xff\xff"].concat());
        describe(vast).assert_error("the reply to get_table_req is larger than hivetune accepts");
    }
    assert_eq!(describe(|| Reply::Usual).status, 0);
}

#[test]
fn a_vast_frame_after_a_good_one_is_an_error() {
    let greeting = b"\0\0\0\x21\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x01\x0b\0\0\0\0\0\x034.0\0";
    let half_a_reply = b"\0\0\0\x02\x80\x01";
    let uri = serve([&greeting[..], half_a_reply, b"\x7f\xff\xff\xff"].concat().leak(), false);
    let output =
        run(&["describe", "t", "--metastore", &uri, "--hiveconf=metastore.thrift.framed.transport.enabled=true"]);
    output.assert_error("the reply to get_config_value is larger than hivetune accepts");
}

#[test]
fn no_source_is_an_error_that_lists_them() {
    run(&["advise", "orders"]).assert_error("give --metastore");
}

#[test]
fn a_reply_out_of_sequence_or_nested_without_end_is_an_error() {
    ask(b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x63\x0b\0\0\0\0\0\x034.0\0", false).assert_error("not Thrift");
    describe(|| Reply::Body(b"\x0c\0\x09".repeat(2000))).assert_error("the reply to get_table_req makes no sense");
}

#[test]
fn views_that_name_each_other_give_one_short_error() {
    let script = "create view a as select * from shop.orders; create view b as select * from a;
        create or replace view a as select * from b; select * from a;";
    let output = run(&["advise", SHOP, "-e", script]);
    assert!(output.stderr.contains("passes the limit") && output.stderr.len() < 1000, "{}", output.stderr);
}

/// Each byte comes in time, so only a limit on the whole reply ends this.
#[test]
fn a_reply_that_drips_without_end_times_out() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let uri = format!("thrift://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            thread::spawn(move || {
                _ = stream.write_all(b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x01\x0b\0\0\0\x10\0\0");
                while stream.write_all(b"4").is_ok() {
                    thread::sleep(Duration::from_millis(20));
                }
            });
        }
    });
    run(&["describe", "shop.orders", "--metastore", &uri, "--timeout=0.3"]).assert_error("timed out");
}
