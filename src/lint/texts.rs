//! Tells a script from a template and from the output of a client, and has each checked in its own way.

use std::sync::Arc;

use super::finding::{File, Finding};
use super::linter::Linter;
use super::script::walk;
use super::{calls, output};
use crate::paste;
use crate::settings::Sourced;
use crate::template::{self, Given};

impl Linter {
    /// Each script starts afresh from the configuration.
    pub fn script(&self, file: File) -> Vec<Finding> {
        let mut own = Self::new(self.settings.clone(), self.load).with_named_release(self.is_release_named);
        check(&mut own, &Arc::new(file));
        own.findings
    }
}

fn check(linter: &mut Linter, file: &Arc<File>) {
    let given = Given { name: &file.name, vars: linter.settings.given(), load: linter.load };
    if paste::is_output(&file.name, &file.text) {
        match paste::as_script(&file.text) {
            Some(text) => check(linter, &Arc::new(File { name: file.name.clone(), text: text.into() })),
            None => output::check_listing(linter, file),
        }
    } else if let Some(job) = template::read(&file.text, &given) {
        return calls::check(linter, file, &job);
    } else {
        walk(linter, file, &mut Sourced::new(linter.load, &file.name));
    }
    linter.check_relations();
}
