//! Tests of the `hivetune` command that need no Java: they replay what real Hive answered.

mod advise;
mod audit;
mod docs;
mod faults;
mod inputs;
mod joins;
mod layout;
mod library;
mod lint;
mod pastes;
mod replay;
mod runs;
mod schemas;
mod snapshots;
mod support;
