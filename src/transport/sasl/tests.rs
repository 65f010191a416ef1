use std::io::Cursor;

use super::*;
use crate::fuzzing::Scripted;
use crate::transport::Secret;

fn log_in_against(answers: &[Vec<u8>]) -> Result<Frames<Scripted>, Error> {
    log_in(Scripted(Cursor::new(answers.concat())), Plain::new("etl", &Secret::new("FAKE-VALUE".into())))
}

#[test]
fn after_a_login_frames_read_as_one_stream() {
    let mut frames = log_in_against(&[message(COMPLETE, b""), b"\0\0\0\x02ab\0\0\0\0\0\0\0\x01c".into()]).unwrap();
    let mut text = [0; 3];
    frames.read_exact(&mut text).unwrap();
    assert_eq!(&text, b"abc");
    assert!(frames.read_exact(&mut text).is_err());
}

#[test]
fn a_refusal_does_not_repeat_the_password() {
    let Err(error) = log_in_against(&[message(REFUSED, b"FAKE-VALUE is wrong")]) else { panic!() };
    assert!(error.to_string().contains("refused the password") && !error.to_string().contains("FAKE"));
}

#[test]
fn a_broken_handshake_is_an_error() {
    for answer in [
        vec![],
        message(CONTINUE, b""),
        vec![COMPLETE, 0x7f, 0, 0, 0],
        vec![COMPLETE, 0, 0, 0, 9, 1],
        b"HTTP/1.1".into(),
    ] {
        assert!(log_in_against(&[answer]).is_err());
    }
}
