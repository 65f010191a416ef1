//! Answers `--what-if` by asking everything again, so that a value is tried just as a session would have it.

use super::Session;
use super::error::Result;
use crate::report::advise::{Statement, Trial};
use crate::settings::{Origin, shown_value};

/// One for each table or statement.
pub type Answers = Vec<Result<Statement>>;

impl Session {
    /// Gives what `ask` gives, with a trial of each of a key's values added to each statement.
    pub fn try_values(
        &mut self,
        what_if: &[(String, Vec<String>)],
        ask: impl Fn(&mut Session) -> Result<Answers>,
    ) -> Result<Answers> {
        let start = self.clone();
        let mut answers = ask(self)?;
        for (key, value) in what_if.iter().flat_map(|(key, values)| values.iter().map(move |value| (key, value))) {
            let mut trial = start.clone();
            trial.settings.insist(key, value, Origin::Flag("--what-if"))?;
            let tried = ask(&mut trial)?;
            for (answer, tried) in answers.iter_mut().zip(tried) {
                if let Ok(answer) = answer {
                    answer.what_if.push(Trial::new(key, shown_value(key, value), &tried?.stages));
                }
            }
        }
        Ok(answers)
    }
}
