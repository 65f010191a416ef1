//! Why a plain SET in the session may not make a change.

use super::change::Change;
use super::checks::adds_conflict;
use super::resources::START_FRACTIONS;
use crate::settings::{Earlier, Origin, Settings, Tuning, Whitelist, shown_value};

const WITH_THE_OTHERS: &str = "Change it only together with the keys that a plain SET cannot change.";

/// One for each of a set of changes to `settings`. If those that are left would not do on their own, none is.
pub fn of(changes: &[Change], settings: &Settings, tuning: &Tuning) -> Vec<Option<&'static str>> {
    let whitelist = Whitelist::of(settings);
    let obstacles: Vec<_> = changes.iter().map(|it| of_one(it, &whitelist, settings, tuning)).collect();
    let is_free = |(change, obstacle): &(&Change, &Option<_>)| {
        obstacle.is_none() && settings.earlier(change.key, "") != Earlier::Unknown
    };
    let mut free = changes.iter().zip(&obstacles).filter(is_free);
    let alone = free.try_fold(settings.clone(), |so_far, (it, _)| so_far.with(it.key, &it.value, Origin::Advised));
    match changes.len() > 1 && alone.is_ok_and(|alone| adds_conflict(settings, &alone)) {
        true => obstacles.into_iter().map(|it| it.or(Some(WITH_THE_OTHERS))).collect(),
        false => obstacles,
    }
}

fn of_one(change: &Change, whitelist: &Whitelist, settings: &Settings, tuning: &Tuning) -> Option<&'static str> {
    let Change { key, value, .. } = change;
    // Only a stage with auto parallelism gets its fractions from the session. The others have those of Tez's master.
    let is_masters = key.starts_with("tez.am.") || START_FRACTIONS.contains(key) && !tuning.auto_parallelism;
    let is_plain =
        shown_value(key, value) == *value && !value.contains([';', '\'', '"', '`', '$']) && !value.contains("--");
    match () {
        () if is_masters => Some("It takes effect in a new Tez session only."),
        () if !whitelist.allows(key) && !settings.is_set_by_statement(key) => {
            Some("HiveServer2's whitelist, where it is on, refuses this key.")
        }
        () if !is_plain => Some("Change -Xmx by hand, as the other options cannot be repeated here."),
        () => None,
    }
}
