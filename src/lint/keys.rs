//! What can be wrong with a key, whatever its value.

use super::Rule;
use super::assignment::Assignment;
use super::flaw::Flaw;
use crate::base::{Engine, Release};
use crate::rules::Severity;
use crate::settings::{Whitelist, keys};

const RESTRICTED: &str = "hive.conf.restricted.list";
/// Hive adds these to its restricted list, and the keys that `INTERNAL` names.
const ALWAYS_RESTRICTED: [&str; 4] = [RESTRICTED, "hive.in.test", "hive.conf.hidden.list", INTERNAL];
const INTERNAL: &str = "hive.conf.internal.variable.list";
/// Keys that one engine alone reads.
const OWNERS: [(&str, Engine); 9] = [
    ("hive.tez.", Engine::Tez),
    ("tez.", Engine::Tez),
    ("hive.merge.tezfiles", Engine::Tez),
    ("hive.spark.", Engine::Spark),
    ("spark.", Engine::Spark),
    ("hive.merge.sparkfiles", Engine::Spark),
    ("hive.merge.mapredfiles", Engine::MapReduce),
    ("mapreduce.reduce.memory.mb", Engine::MapReduce),
    ("mapreduce.reduce.java.opts", Engine::MapReduce),
];

pub fn check(it: &Assignment) -> Option<Flaw> {
    let flaw = match retired(it).or_else(|| unknown(it)) {
        Some(flaw) if flaw.is_refused => Some(flaw),
        remark => not_allowed(it).or(remark).or_else(|| other_engine(it)),
    };
    flaw.map(Flaw::in_key)
}

fn retired(it: &Assignment) -> Option<Flaw> {
    let is_retired = keys::declared(it.release, it.key)?.owner == "retired";
    let is_always_on = it.key.starts_with("hive.enforce.") || it.key.ends_with(".subdirectories");
    let message = format!("Hive {} accepts {}, and always behaves as if it were true", it.release, it.name);
    (is_retired && is_always_on).then(|| ignored(Severity::Info, message))
}

fn unknown(it: &Assignment) -> Option<Flaw> {
    let &Assignment { key, name, release, .. } = it;
    if keys::declared(release, keys::canonical(key)).is_some() {
        return None;
    }
    let is_refused = key.starts_with("hive.") && it.is_examined();
    let is_elsewhere = Release::ALL.iter().any(|&other| keys::declared(other, key).is_some());
    if let Some(meant) = keys::names(release).find(|known| known.eq_ignore_ascii_case(key) && !is_elsewhere) {
        let flaw = match is_refused {
            true => Flaw::refused(Rule::UnknownKey, format!("Hive refuses {name}, as keys are case-sensitive")),
            false => ignored(Severity::Warning, format!("keys are case-sensitive, so nothing reads {name}")),
        };
        return Some(flaw.mend(meant));
    }
    let (owner, _) = key.split_once('.')?;
    // A key in a site file may be a vendor's or a plug-in's, so only a close one shows a slip. Of Hadoop's keys we
    // know just a few.
    let most_slips = match owner.to_lowercase().as_str() {
        "hive" | "tez" if it.is_set => 3,
        "hive" | "tez" => 2,
        "mapred" | "mapreduce" => 1,
        _ => return None,
    };
    let near = nearest(key, release, most_slips).filter(|_| !is_elsewhere);
    let hint = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
    let severity = if near.is_some() || it.is_set && owner == "tez" { Severity::Warning } else { Severity::Info };
    let flaw = match owner {
        _ if is_refused => {
            Flaw::refused(Rule::UnknownKey, format!("Hive {release} has no setting {name}, and refuses it{hint}"))
        }
        "hive" => Flaw::new(Rule::UnknownKey, severity, format!("Apache Hive {release} has no setting {name}{hint}")),
        "tez" => ignored(severity, format!("the Tez of Apache Hive {release} has no setting {name}{hint}")),
        _ if near.is_some() => ignored(severity, format!("nothing reads {name}{hint}")),
        _ => return None,
    };
    Some(flaw.suggest(near))
}

fn nearest(key: &str, release: Release, most_slips: usize) -> Option<&'static str> {
    let lower = key.to_lowercase();
    let similar = keys::names(release).filter(|known| known.len().abs_diff(key.len()) <= most_slips);
    let (slips, near) = similar.map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known)).min()?;
    (slips <= most_slips).then_some(near)
}

fn ignored(severity: Severity, message: String) -> Flaw {
    Flaw::new(Rule::IgnoredSetting, severity, message)
}

/// `HiveConf.verifyAndSet`
fn not_allowed(it: &Assignment) -> Option<Flaw> {
    let name = it.name;
    if !it.is_set {
        return None;
    }
    if is_restricted(it) {
        let message = format!("a session may not change {name}, which is in {RESTRICTED}");
        return Some(Flaw::refused(Rule::NotWhitelisted, message));
    }
    let is_on = it.settings.chosen(Whitelist::SWITCH) == Some(true);
    let whitelist = is_on.then(|| Whitelist::on(it.release, it.settings)).filter(|list| !list.allows(it.key))?;
    let flaw =
        Flaw::refused(Rule::NotWhitelisted, format!("HiveServer2's whitelist does not let a session change {name}"));
    Some(match keys::older_name(it.key).filter(|older| whitelist.allows(older)) {
        Some(older) => flaw.mend(older),
        None => flaw,
    })
}

/// Such a key is refused even with the value that it has.
fn is_restricted(it: &Assignment) -> bool {
    let lists = [RESTRICTED, INTERNAL].map(|key| {
        let default = || Some(keys::declared(it.release, key)?.default?.to_owned());
        it.settings.chosen::<String>(key).or_else(default).unwrap_or_default()
    });
    let of_release = [
        it.release.restricts_spark_list().then_some("hive.spark.rsc.conf.list"),
        it.release.restricts_locked_list().then_some("hive.conf.locked.list"),
    ];
    let listed = lists.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|entry| !entry.is_empty());
    let covers = |entry: &str| it.key == entry || it.release.restricts_by_prefix() && it.key.starts_with(entry);
    listed.chain(ALWAYS_RESTRICTED).chain(of_release.into_iter().flatten()).any(covers)
}

/// A site file serves every engine.
fn other_engine(it: &Assignment) -> Option<Flaw> {
    let engine = it.engine().filter(|_| it.is_set)?;
    let (_, owner) = OWNERS.iter().find(|(start, owner)| it.key.starts_with(start) && *owner != engine)?;
    Some(ignored(Severity::Warning, format!("only {owner} reads {}, and the engine is {engine}", it.name)))
}
