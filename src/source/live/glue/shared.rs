//! The service, and what has been learnt from it so far.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;

use super::convert::Partition;
use crate::catalog::{Table, TableName};
use crate::glue::Service;

/// What all links to one catalog share.
pub struct Glue {
    pub(super) service: Service,
    /// Those that a listing has brought, until they are asked for.
    pub(super) tables: Mutex<HashMap<TableName, Table>>,
    pub(super) held: Held,
    pub(super) experience: Experience,
}

impl Glue {
    pub fn new(service: Service) -> Arc<Self> {
        Arc::new(Self { service, tables: Default::default(), held: Default::default(), experience: Default::default() })
    }
}

pub fn request_for(table: &Table, mut request: Value) -> Value {
    request["DatabaseName"] = table.name.database.as_str().into();
    request["TableName"] = table.name.name.as_str().into();
    request
}

#[derive(Default)]
pub struct Held {
    pub(super) partitions: Mutex<HashMap<TableName, HashMap<String, Partition>>>,
    /// That of a large table stays. That of a small one is all of it, and serves just once.
    pub(super) first_pages: Mutex<HashMap<TableName, FirstPage>>,
}

#[derive(Clone)]
pub struct FirstPage {
    pub names: Vec<String>,
    pub is_last: bool,
}

#[derive(Default)]
pub struct Experience {
    /// By the first call for them.
    pub(super) is_served: OnceLock<bool>,
    pub(super) has_met_partitions: AtomicBool,
}
