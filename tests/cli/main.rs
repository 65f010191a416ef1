//! Tests of the `hivetune` command that need no Java: they replay what real Hive answered.

mod advise;
mod audit;
mod faults;
mod inputs;
mod layout;
mod replay;
mod snapshots;
mod support;
