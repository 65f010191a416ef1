//! Some partitions have statistics and others have none.
//!
//! Before 4.0, once any partition in a query has a raw size, those without one count as 0 bytes, so their data gets
//! no reducers. Hive 4.0 guesses each from its file size.
//!
//! Fix: `ANALYZE TABLE .. PARTITION (..) COMPUTE STATISTICS` for those partitions.

use super::action::Action;
use super::finding::affected;
use super::subject::Subject;
use super::{Observation, Repair, Severity};
use crate::base::text::first_few;
use crate::catalog::RowState;

pub fn check(subject: &Subject) -> Option<Observation> {
    let lacks_stats = subject.lacks_stats();
    subject.selection.parts_in(RowState::Counted).find(|part| !lacks_stats(part))?;
    let parts = subject.parts(&lacks_stats);
    let names = first_few(&parts.iter().map(|part| &*part.name).collect::<Vec<_>>(), 2);
    let (badness, harm) = match subject.tuning.release.sizes_each_partition() {
        true => (Severity::Warning, "Hive guesses their size from the files"),
        false => (Severity::Error, "Beside the others, Hive counts them as 0 bytes"),
    };
    let found = affected(subject, &parts, badness, |who| format!("{who} no statistics ({names}). {harm}."))?;
    Some(found.misleading(true).repaired_by(Repair::new(Action::Analyze, subject, &parts)))
}
