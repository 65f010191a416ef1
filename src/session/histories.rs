//! Keeps what `history.rs` has worked out about each table, so that it is looked at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::catalog::{Calendar, TableName, Usual};

/// Copies share what they find.
#[derive(Clone, Default)]
pub(super) struct Histories(pub Arc<Mutex<HashMap<TableName, Arc<History>>>>);

pub struct History {
    /// It holds for as long as the catalog keeps these.
    pub names: Arc<[Box<str>]>,
    pub calendar: OnceLock<Option<Arc<Calendar>>>,
    pub usual: OnceLock<Arc<Usual>>,
}
