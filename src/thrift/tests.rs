use proptest::prelude::*;
use thrift::protocol::{TBinaryOutputProtocol, TMessageIdentifier, TMessageType, TOutputProtocol};
use thrift::{Error, ProtocolErrorKind};

use super::api::{GetPartitionsByNames, SlimPartition};
use super::wire::write_field;
use super::*;
use crate::base::testing::seeded;

const BUDGET: usize = 1 << 20;

/// A reply as the Thrift library's own writer encodes it.
fn reply(partitions: &Vec<SlimPartition>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut output = TBinaryOutputProtocol::new(&mut bytes, true);
    output.write_message_begin(&TMessageIdentifier::new(GetPartitionsByNames::METHOD, TMessageType::Reply, 7)).unwrap();
    write_field(&mut output, 0, partitions).unwrap();
    output.write_field_stop().unwrap();
    bytes
}

fn decode(bytes: &[u8]) -> thrift::Result<Outcome<Vec<SlimPartition>>> {
    read_reply::<GetPartitionsByNames, _>(Decoder::new(BinaryReader::new(bytes, BUDGET), BUDGET), 7)
}

fn partitions() -> impl Strategy<Value = Vec<SlimPartition>> {
    let partition = any::<(Vec<String>, Vec<(String, String)>)>().prop_map(|(values, pairs)| SlimPartition {
        values,
        parameters: pairs.into(),
        ..Default::default()
    });
    prop::collection::vec(partition, 0..3)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn reads_what_the_library_writes(partitions in partitions()) {
        prop_assert_eq!(decode(&reply(&partitions)).unwrap(), Outcome::Value(partitions));
    }

    #[test]
    fn a_reply_cut_anywhere_is_an_error(partitions in partitions(), cut: prop::sample::Index) {
        let bytes = reply(&partitions);
        prop_assert!(decode(&bytes[..cut.index(bytes.len())]).is_err());
    }

    #[test]
    fn a_damaged_reply_never_outgrows_its_budget(partitions in partitions(), at: prop::sample::Index, byte: u8) {
        let mut bytes = reply(&partitions);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(Outcome::Value(read)) = decode(&bytes) {
            prop_assert!(read.capacity() * size_of::<SlimPartition>() <= BUDGET);
        }
    }
}

#[test]
fn a_million_empty_structs_are_refused_before_they_are_allocated() {
    let mut bytes = reply(&Vec::new());
    bytes.truncate(bytes.len() - 5);
    bytes.extend(1_000_000_i32.to_be_bytes());
    bytes.extend(vec![0; 1_000_001]);
    assert!(matches!(decode(&bytes), Err(Error::Protocol(error)) if error.kind == ProtocolErrorKind::SizeLimit));
}

#[test]
fn the_interface_declares_only_calls_that_read() {
    let idl = include_str!("../../thrift-idl/metastore.thrift");
    let service = idl.split_once("\nservice ").unwrap().1;
    let methods: Vec<&str> = service
        .lines()
        .filter_map(|line| line.split_once('(')?.0.split_whitespace().last())
        .filter(|&word| word != "throws")
        .collect();
    assert!(methods.contains(&"get_table_req"));
    assert_eq!(methods.iter().find(|method| !method.starts_with("get")), None);
}
