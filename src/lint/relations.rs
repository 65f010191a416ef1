//! Settings that are each valid, and wrong together.

use super::conflict::{Conflict, may_run};
use super::constraints::nanoseconds;
use super::flaw::Flaw;
use super::{Rule, heaps, yarn};
use crate::base::Engine;
use crate::rules::Severity;
use crate::settings::memory::TEZ_TASK;
use crate::settings::{Origin, Settings, key};

const MIN_START: &str = "tez.shuffle-vertex-manager.min-src-fraction";
const MAX_START: &str = "tez.shuffle-vertex-manager.max-src-fraction";
const COMBINING: &[Engine] = &[Engine::MapReduce, Engine::Spark];
/// Each the lower and the upper key, and the engines that fail if they cross.
const RANGES: [(&str, &str, &[Engine]); 5] = [
    ("tez.grouping.min-size", "tez.grouping.max-size", &[Engine::Tez]),
    (MIN_START, MAX_START, &[Engine::Tez]),
    (key::MIN_FACTOR, key::MAX_FACTOR, &[]),
    ("mapreduce.input.fileinputformat.split.minsize.per.node", key::MAX_SPLIT_BYTES, COMBINING),
    ("mapreduce.input.fileinputformat.split.minsize.per.rack", key::MAX_SPLIT_BYTES, COMBINING),
];

pub fn check(settings: &Settings) -> Vec<Conflict> {
    let others = [fixed_count(settings), no_shrink(settings), idle_options(settings), spark_timeouts(settings)];
    let of_pairs = RANGES.into_iter().map(|range| inverted(range, settings)).chain(others).flatten();
    of_pairs.chain(heaps::check(settings)).chain(yarn::check(settings)).collect()
}

fn inverted((lower, upper, failing): (&'static str, &'static str, &[Engine]), settings: &Settings) -> Option<Conflict> {
    let (least, most) = settings.value::<f64>(lower).zip(settings.value::<f64>(upper))?;
    let is_open = match upper {
        // Tez raises this default to meet the minimum.
        MAX_START => settings.origin(upper) == Origin::Default,
        key::MAX_SPLIT_BYTES => most == 0.0,
        _ => false,
    };
    let fails = failing.iter().any(|&engine| may_run(engine, settings));
    let severity = if fails { Severity::Error } else { Severity::Warning };
    let message = format!("{lower} is {least}, which is above {upper}, {most}");
    (least > most && !is_open).then(|| Conflict::new([lower, upper], Flaw::new(Rule::InvertedRange, severity, message)))
}

fn fixed_count(settings: &Settings) -> Option<Conflict> {
    let count = settings.value::<i32>(key::FIXED_REDUCERS).filter(|&count| count > 0)?;
    let idle = [key::MAX_REDUCERS, key::BYTES_PER_REDUCER, key::AUTO_PARALLELISM]
        .into_iter()
        .filter(|key| settings.origin(key) != Origin::Default);
    let idle = Some(idle.collect::<Vec<_>>().join(" and "))
        .filter(|it| !it.is_empty())
        .map(|it| format!(", which leaves {it} idle"));
    let message = format!("every later shuffle gets {count} reducers, whatever its size{}", idle.unwrap_or_default());
    Some(Conflict::new(
        [key::FIXED_REDUCERS],
        Flaw::new(Rule::FixedReducers, Severity::Warning, message).suggest(Some(-1)),
    ))
}

/// Tez merges reducers only where the estimate times the min factor is at least 1, and the count at least halves.
fn no_shrink(settings: &Settings) -> Option<Conflict> {
    let (low, high) = settings.value::<f32>(key::MIN_FACTOR).zip(settings.value::<f32>(key::MAX_FACTOR))?;
    let is_on = settings.value(key::AUTO_PARALLELISM) == Some(true);
    let (cap, least) =
        (settings.value::<i32>(key::MAX_REDUCERS)?, settings.value::<f32>(key::AUTO_THRESHOLD).unwrap_or(1.0));
    let message = match () {
        () if !is_on || low > high || cap < 1 => return None,
        () if low * 2.0 > high + f32::EPSILON => {
            format!("with factors of {low} and {high} the count cannot halve, so Tez never merges reducers")
        }
        () if low * (cap as f32) < least => {
            format!("with a min factor of {low}, no estimate up to the cap of {cap} lets Tez merge reducers")
        }
        () => return None,
    };
    Some(Conflict::new([key::MIN_FACTOR, key::MAX_FACTOR], Flaw::new(Rule::NoShrink, Severity::Warning, message)))
}

fn idle_options(settings: &Settings) -> Option<Conflict> {
    let is_unset = settings.chosen::<i32>(TEZ_TASK.size).is_some_and(|size| size <= 0);
    let message = format!("Hive ignores {} while {} is not positive", TEZ_TASK.options, TEZ_TASK.size);
    (may_run(Engine::Tez, settings)
        && is_unset
        && settings.chosen::<String>(TEZ_TASK.options).is_some_and(|it| !it.is_empty()))
    .then(|| Conflict::new([TEZ_TASK.options], Flaw::new(Rule::IgnoredSetting, Severity::Warning, message).in_key()))
}

fn spark_timeouts(settings: &Settings) -> Option<Conflict> {
    let keys = ["hive.spark.client.connect.timeout", "hive.spark.client.server.connect.timeout"];
    let [own, servers] = keys.map(|key| nanoseconds(&settings.value::<String>(key)?, "milliseconds"));
    let message = format!("{} must be below {}, which waits for that connection", keys[0], keys[1]);
    (own? >= servers?).then(|| Conflict::new(keys, Flaw::new(Rule::InvertedRange, Severity::Warning, message)))
}
