//! Tests of the `hivetune` command that need no Java: they replay what real Hive answered.

mod replay;
mod support;
