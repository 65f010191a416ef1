//! Servers that are not there, not a metastore, or broken.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use crate::support::{Output, run};

/// Asks a server that answers each connection's first bytes with `reply`, and then hangs up or falls silent.
fn ask(reply: &'static [u8], hangs_up: bool) -> Output {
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
    run(&["advise", "shop.orders", "--metastore", &uri, "--timeout=0.3"])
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
    ask(b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x01\x0b\0\0\0\0\0\x054.", true).assert_error("127.0.0.1");
    ask(b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x01\x0b\0\0\x7f\xff\xff\xff", false).assert_error("127.0.0.1");
}

#[test]
fn no_source_is_an_error_that_lists_them() {
    run(&["advise", "orders"]).assert_error("give --metastore");
}

#[test]
fn a_reply_out_of_sequence_or_nested_without_end_is_an_error() {
    ask(b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x63\x0b\0\0\0\0\0\x034.0\0", true).assert_error("127.0.0.1");
    let nested = [b"\x80\x01\0\x02\0\0\0\x0agetVersion\0\0\0\x01".to_vec(), b"\x0c\0\x09".repeat(200_000)].concat();
    ask(nested.leak(), true).assert_error("127.0.0.1");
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
