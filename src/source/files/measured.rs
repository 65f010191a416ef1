//! The two ways in which Hive counts the files of a location.

use std::collections::BTreeMap;

use crate::catalog::{List, Listing, Part};

/// Each is None if it was not asked for, or cannot be known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measured {
    /// What the planner sizes a scan by.
    pub all: Option<Listing>,
    /// What ANALYZE records, and a query reads.
    pub visible: Option<Listing>,
}

impl Measured {
    /// Gives a part the listing that was asked for. Of both, the visible one goes into `visible` if it differs.
    pub fn enter(self, part: &mut Part, list: List, visible: &mut BTreeMap<Box<str>, Option<Listing>>) {
        if let Some(detail) = &mut part.detail {
            detail.listing = if list.wants_all() { self.all } else { self.visible };
        }
        if list == List::BothWays && self.visible != self.all {
            visible.insert(part.name.clone(), self.visible);
        }
    }
}

impl List {
    pub(super) fn wants_all(self) -> bool {
        self != List::Visible
    }

    pub(super) fn wants_visible(self) -> bool {
        matches!(self, List::Visible | List::BothWays)
    }
}

/// Hive passes over such a file, and all that is in such a directory (`FileUtils.HIDDEN_FILES_PATH_FILTER`).
pub fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '_'])
}

pub fn add_file(listing: &mut Listing, bytes: u64) {
    listing.bytes = listing.bytes.saturating_add_unsigned(bytes);
    listing.files += 1;
}
