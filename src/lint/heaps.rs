//! Heaps that do not fit their containers, and buffers that do not fit their heaps. All sizes are in MiB.

use super::Rule;
use super::conflict::{Conflict, has_site_file_of, may_run};
use super::flaw::Flaw;
use super::java_options::words;
use crate::base::Engine;
use crate::rules::Severity;
use crate::settings::memory::*;
use crate::settings::{Origin, Settings};

/// Ambari gives a mapper's sort buffer 70 % of the heap, and that runs. A JVM can use about 90 %.
const LARGEST_SORT_SHARE: f64 = 0.8;
const LARGEST_OTHER_SHARE: f64 = 2.0 / 3.0;

pub fn check(settings: &Settings) -> Vec<Conflict> {
    let engines = [Engine::Tez, Engine::MapReduce].into_iter().filter(|&engine| may_run(engine, settings));
    let masters = may_run(Engine::MapReduce, settings).then_some(MAPREDUCE_MASTER);
    let mut conflicts = Vec::new();
    for container in engines.flat_map(|engine| Container::all(engine, settings)).chain(masters) {
        let Some(size) = container.chosen_size(settings) else { continue };
        conflicts.extend(heap(container, size, settings));
        conflicts
            .extend(buffers(container, settings).into_iter().filter_map(|it| buffer(it, container, size, settings)));
    }
    conflicts
}

fn heap(container: Container, asked: i64, settings: &Settings) -> Option<Conflict> {
    let (key, heap) = container.heap_option(settings).filter(|(key, _)| settings.origin(key) != Origin::Default)?;
    let size = asked.max(settings.chosen(YARN_LEAST).unwrap_or(asked));
    let is_watched = settings.value("yarn.nodemanager.pmem-check-enabled") != Some(false);
    let (severity, outcome) = match heap >= size {
        true if is_watched => (Severity::Error, "gets the JVM killed once it fills"),
        _ => (Severity::Warning, "leaves too little for the rest of the JVM"),
    };
    let (safe, of) = (Container::fitting_heap(size), container.size);
    let message = format!("a heap of {heap} MB in a container of {size} MB ({of}) {outcome}; {safe} MB is safe");
    let flaw = with_smaller_heap(Flaw::new(Rule::HeapOverContainer, severity, message), key, safe, settings);
    (heap as f64 > size as f64 * LARGEST_HEAP_SHARE).then(|| Conflict::new([key, container.size], flaw))
}

/// Marks the `-Xmx` alone, as the other options may hold passwords.
fn with_smaller_heap(flaw: Flaw, key: &str, heap: i64, settings: &Settings) -> Flaw {
    let options = settings.raw(key).map(|it| it.value).unwrap_or_default();
    let starts_larger =
        words(&options).any(|(_, it)| it.strip_prefix("-Xms").and_then(|it| mebibytes(it, 1)) > Some(heap));
    match words(&options).filter(|(_, word)| word.starts_with("-Xmx")).last() {
        Some((at, word)) => flaw.in_part(at..at + word.len()).suggest((!starts_larger).then(|| format!("-Xmx{heap}m"))),
        None => flaw,
    }
}

fn buffers(container: Container, settings: &Settings) -> Vec<&'static str> {
    match container.sort_buffer {
        sort if sort != TEZ_TASK.sort_buffer => sort.into_iter().collect(),
        _ if is_llap(settings) => Vec::new(),
        sort => sort.into_iter().chain([UNSORTED_BUFFER, MAP_JOIN_BYTES]).collect(),
    }
}

/// Only a sort buffer is taken as it is asked for. Tez scales the unsorted one down to what it has.
fn buffer(key: &'static str, container: Container, size: i64, settings: &Settings) -> Option<Conflict> {
    let heap = container.known_heap(size, settings)?;
    let asked = settings.value::<i64>(key)? >> if key == MAP_JOIN_BYTES { 20 } else { 0 };
    let is_sort = container.sort_buffer == Some(key);
    if asked as f64 <= heap as f64 * if is_sort { LARGEST_SORT_SHARE } else { LARGEST_OTHER_SHARE } {
        return None;
    }
    let options = container.heap_option(settings).map_or(container.options, |(key, _)| key);
    let is_default = container.stated_heap(settings).is_some() && settings.origin(options) == Origin::Default;
    let source = if is_default { format!(" (the default of {options})") } else { String::new() };
    let (severity, outcome) = match () {
        () if key == UNSORTED_BUFFER => (Severity::Warning, "so Tez gives it less, and squeezes the other buffers"),
        () if is_default && !has_site_file_of(options, settings) => {
            (Severity::Warning, "which is too much unless the cluster's files set another heap")
        }
        () if is_sort && asked >= heap => (Severity::Error, "so every task that sorts fails"),
        () => (Severity::Warning, "which leaves the task too little"),
    };
    let message = format!("{key} asks for {asked} MB of a heap of {heap} MB{source}, {outcome}");
    Some(Conflict::new([key, container.size, options], Flaw::new(Rule::BufferOverHeap, severity, message)))
}
