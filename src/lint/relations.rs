//! Settings that are each valid, and wrong together.

use super::Flaw;
use super::values::nanoseconds;
use crate::base::Engine;
use crate::rules::Severity;
use crate::settings::memory::*;
use crate::settings::{Origin, Settings, key};

/// The keys involved, with first the one that a suggestion is for.
type Conflict = (Vec<&'static str>, Flaw);

/// Each the lower and the upper key, and how bad it is to cross them.
const RANGES: [(&str, &str, Severity); 5] = [
    ("tez.grouping.min-size", "tez.grouping.max-size", Severity::Error),
    ("tez.shuffle-vertex-manager.min-src-fraction", "tez.shuffle-vertex-manager.max-src-fraction", Severity::Error),
    (key::MIN_FACTOR, key::MAX_FACTOR, Severity::Warning),
    ("mapreduce.input.fileinputformat.split.minsize.per.node", key::MAX_SPLIT_BYTES, Severity::Error),
    ("mapreduce.input.fileinputformat.split.minsize.per.rack", key::MAX_SPLIT_BYTES, Severity::Error),
];

pub fn check(settings: &Settings) -> Vec<Conflict> {
    let engine = settings.value(key::ENGINE).unwrap_or(Engine::Tez);
    let mut containers = Container::all(engine, settings);
    if settings.origin(key::ENGINE) == Origin::Assumed {
        containers.extend([MAPPER, REDUCER]);
    }
    let of_containers =
        containers.into_iter().flat_map(|it| [heap(it, settings), buffer(it, settings), yarn(it, settings)]);
    let others = [fixed_count(settings), no_shrink(settings), idle_options(settings, engine), spark_timeouts(settings)];
    RANGES.into_iter().map(|range| inverted(range, settings)).chain(others).chain(of_containers).flatten().collect()
}

fn inverted((lower, upper, severity): (&'static str, &'static str, Severity), settings: &Settings) -> Option<Conflict> {
    let [least, most] = [lower, upper].map(|key| settings.value::<String>(key));
    let message = format!("{lower} is {}, which is above {upper}, {}", least?, most?);
    (settings.value::<f32>(lower)? > settings.value(upper)?)
        .then(|| (vec![lower, upper], Flaw::new("inverted-range", severity, message)))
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
    Some((vec![key::FIXED_REDUCERS], Flaw::new("fixed-reducers", Severity::Warning, message).suggest(Some(-1))))
}

/// Tez merges reducers only where the estimate times the min factor is at least 1, and the count at least halves.
fn no_shrink(settings: &Settings) -> Option<Conflict> {
    let (low, high) = settings.value::<f32>(key::MIN_FACTOR).zip(settings.value::<f32>(key::MAX_FACTOR))?;
    let is_on = settings.value(key::AUTO_PARALLELISM) == Some(true);
    let (cap, least) =
        (settings.value::<i32>(key::MAX_REDUCERS)?, settings.value::<f32>(key::AUTO_THRESHOLD).unwrap_or(1.0));
    let message = match () {
        () if !is_on || low > high => return None,
        () if low * 2.0 > high + f32::EPSILON => {
            format!("with factors of {low} and {high} the count cannot halve, so Tez never merges reducers")
        }
        () if low * (cap as f32) < least => {
            format!("with a min factor of {low}, no estimate up to the cap of {cap} lets Tez merge reducers")
        }
        () => return None,
    };
    Some((vec![key::MIN_FACTOR, key::MAX_FACTOR], Flaw::new("no-shrink", Severity::Warning, message)))
}

fn idle_options(settings: &Settings, engine: Engine) -> Option<Conflict> {
    let is_unset = settings.chosen::<i32>(TEZ_TASK.size).is_some_and(|size| size <= 0);
    let message = format!("Hive ignores {} while {} is not positive", TEZ_TASK.options, TEZ_TASK.size);
    (engine == Engine::Tez && is_unset && settings.chosen::<String>(TEZ_TASK.options).is_some_and(|it| !it.is_empty()))
        .then(|| (vec![TEZ_TASK.options], Flaw::new("ignored-setting", Severity::Warning, message).in_key()))
}

fn spark_timeouts(settings: &Settings) -> Option<Conflict> {
    let keys = ["hive.spark.client.connect.timeout", "hive.spark.client.server.connect.timeout"];
    let [own, servers] = keys.map(|key| nanoseconds(&settings.value::<String>(key)?, "milliseconds"));
    let message = format!("{} must be below {}, which waits for that connection", keys[0], keys[1]);
    (own? >= servers?).then(|| (keys.into(), Flaw::new("inverted-range", Severity::Warning, message)))
}

fn heap(container: Container, settings: &Settings) -> Option<Conflict> {
    let (size, heap) = container.chosen_size(settings).zip(container.stated_heap(settings))?;
    let severity = if heap >= size { Severity::Error } else { Severity::Warning };
    let message = format!(
        "a heap of {heap} MB in a container of {size} MB ({}) gets the task killed; 80% is safe",
        container.size
    );
    let meant = settings.raw(container.options).map(|options| with_heap(&options.value, size * 4 / 5));
    (heap as f64 > size as f64 * LARGEST_HEAP_SHARE).then(|| {
        (vec![container.options, container.size], Flaw::new("heap-over-container", severity, message).suggest(meant))
    })
}

fn buffer(container: Container, settings: &Settings) -> Option<Conflict> {
    let sort = container.sort_buffer?;
    let size = container.chosen_size(settings)?;
    let heap = container.heap(size, settings);
    let buffers = [(sort, 0), (UNSORTED_BUFFER, 0), (MAP_JOIN_BYTES, 20)]
        .into_iter()
        .take(if sort.starts_with("tez") { 3 } else { 1 });
    let (key, buffer) = buffers
        .filter_map(|(key, shift)| Some((key, settings.value::<i64>(key)? >> shift)))
        .max_by_key(|(_, size)| *size)?;
    let severity = if buffer >= heap && key != MAP_JOIN_BYTES { Severity::Error } else { Severity::Warning };
    let message = format!("{key} asks for {buffer} MB of a heap of {heap} MB, which leaves the task too little");
    (buffer > heap * 2 / 3)
        .then(|| (vec![key, container.size, container.options], Flaw::new("buffer-over-heap", severity, message)))
}

fn yarn(container: Container, settings: &Settings) -> Option<Conflict> {
    let size = container.chosen_size(settings)?;
    let (severity, message, limit) = match [YARN_LEAST, YARN_MOST].map(|key| settings.chosen::<i64>(key)) {
        [_, Some(most)] if size > most => {
            (Severity::Error, format!("YARN refuses a container of {size} MB, as its largest is {most} MB"), most)
        }
        [Some(least), _] if size < least => (
            Severity::Warning,
            format!("YARN gives {least} MB anyway, and a container of {size} MB leaves the rest unused"),
            least,
        ),
        _ => return None,
    };
    Some((vec![container.size], Flaw::new("outside-yarn-limits", severity, message).suggest(Some(limit))))
}
