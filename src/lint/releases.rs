//! Judges an assignment by its release, and by the others where the release is in doubt.

use super::assignment::Assignment;
use super::flaw::Flaw;
use super::{java_options, keys, values};
use crate::base::Release;
use crate::rules::Severity;
use crate::settings::keys::{canonical, declared};

/// `is_named` says whether the user or a source gave the release.
pub fn check(it: &Assignment, is_named: bool) -> Vec<Flaw> {
    let mut own = flaws(it);
    let Some(worst) = (0..own.len()).max_by_key(|&at| own[at].severity) else { return own };
    let version = it.settings.version();
    let is_sure = is_named && version.is_modelled() && !version.is_vendor_build();
    let has_key = |release: &Release| declared(*release, canonical(it.key)).is_some();
    let others = Release::ALL.into_iter().filter(|&release| release != it.release).filter(has_key);
    let others: Vec<_> = others.map(|release| (release, flaws(&Assignment { release, ..*it }))).collect();

    let is_shared = |flaw: &Flaw| flaw.severity == Severity::Error || flaw.rule == own[worst].rule;
    let takers = others.iter().filter(|(_, flaws)| !flaws.iter().any(is_shared)).map(|&(release, _)| release);
    // Few run a release before 2.3, so one of those excuses a line only if the given release is that old too.
    let could_be = |release: Release| release.is_mirrored() || !it.release.is_mirrored();
    let is_excused = !is_sure && takers.clone().any(could_be);
    let takers: Vec<String> = takers.map(|it| it.to_string()).collect();
    let Some((last_taker, takers)) = takers.split_last() else {
        // Where only other releases have the key, what they have against its value is the better help.
        let is_foreign = !is_sure && !has_key(&it.release);
        return others
            .into_iter()
            .find(|&(release, _)| could_be(release))
            .filter(|_| is_foreign)
            .map_or(own, |(_, flaws)| flaws);
    };
    let takers = if takers.is_empty() { last_taker.clone() } else { format!("{} and {last_taker}", takers.join(", ")) };
    let flaw = &mut own[worst];
    flaw.message += &match (is_named, is_sure) {
        (_, true) => format!("; it suits Hive {takers}, and --hive-version chooses the release"),
        (true, _) => format!("; it suits Hive {takers}, and may suit {version} (--hive-version)"),
        (false, _) => format!("; it suits Hive {takers}, so name your release with --hive-version"),
    };
    if is_excused {
        (flaw.severity, flaw.is_refused, flaw.fix) = (Severity::Info, false, None);
    }
    own
}

/// The key's first. An error there leaves the value unread.
fn flaws(it: &Assignment) -> Vec<Flaw> {
    match keys::check(it) {
        Some(flaw) if flaw.severity == Severity::Error => vec![flaw],
        of_key => of_key.into_iter().chain(values::check(it).or_else(|| java_options::check(it))).collect(),
    }
}
