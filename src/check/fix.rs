//! Applies the corrections that are certain.

use anyhow::Result;

use super::{Check, Input};
use crate::{input, lint};

/// One correction can bring another to light, as a missing semicolon does.
const MOST_PASSES: usize = 100;

impl Check<'_> {
    /// Changes the files' contents, and gives the positions of those that are now to be saved.
    pub fn correct(&self, files: &mut [Input]) -> Result<Vec<usize>> {
        let mut is_changed = vec![false; files.len()];
        for _ in 0..MOST_PASSES {
            let (findings, _) = self.chosen(lint::in_order(self.lint(files)?), files);
            let mut is_settled = true;
            for (file, is_changed) in files.iter_mut().zip(&mut is_changed) {
                let edits = lint::corrections(&input::name_of(&file.path), &file.content.text, &findings);
                if !edits.is_empty() {
                    (file.content, *is_changed, is_settled) = (file.content.edited(&edits), true, false);
                }
            }
            if is_settled {
                break;
            }
        }
        Ok((0..files.len()).filter(|&at| is_changed[at]).collect())
    }
}
