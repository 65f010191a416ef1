//! Iceberg's own repairs. Hive has statements for them from 4.0, and before that they take Spark.

use super::action::Action;
use super::subject::Subject;
use super::{Observation, Repair};
use crate::base::Release;

impl Observation {
    pub fn repaired_by_iceberg(self, action: Action, subject: &Subject) -> Self {
        if subject.tuning.release >= Release::V4_0 {
            return self.repaired_by(Repair::new(action, subject, &Vec::from_iter(&subject.selection.parts)));
        }
        self.remedy(match action {
            Action::ExpireSnapshots => {
                "Run Iceberg's expire_snapshots from Spark. That discards history: an expired snapshot can no longer be \
                 read, or rolled back to."
            }
            _ => "Run Iceberg's rewrite_data_files from Spark, with the option delete-file-threshold at 1.",
        })
    }
}
