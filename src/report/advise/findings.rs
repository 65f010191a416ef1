//! What a report on one statement is made from.

use crate::advice::observed::Seen;
use crate::advice::{Advice, Forecast};
use crate::settings::{Settings, Tuning};

/// All that was worked out for one statement.
pub struct Findings<'a> {
    /// From the statistics alone, and then with what was seen of a real run.
    pub own: &'a Forecast,
    pub now: &'a Forecast,
    pub seen: &'a [Seen],
    pub advice: &'a Advice,
    pub settings: &'a Settings,
    pub tuning: &'a Tuning,
}
