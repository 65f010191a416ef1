//! What a log says of a process that lacked memory.
//!
//! Java stops a process whose heap is full. YARN kills one that, heap and all, outgrows its container. The first calls
//! for a larger heap, and the second for more room beside it, so the two are kept apart.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::kinds::{Cause, Failure, Process, Usage};
use super::search::{after, find};
use crate::base::text::pattern;

/// In lower case. The last three causes show only in an exit code.
const SIGNS: [(Cause, &[&str]); 9] = [
    (
        Cause::PhysicalLimit,
        &["beyond physical memory", "beyond the 'physical'", "exceeding physical memory", "yarn for exceeding memory"],
    ),
    (Cause::VirtualLimit, &["beyond virtual memory", "beyond the 'virtual'", "exceeding virtual memory"]),
    (Cause::HashTable, &["mapjoinmemoryexhaustion"]),
    (Cause::Buffer, &["less than the available task memory", "invalid \"mapreduce.task.io.sort.mb\""]),
    (
        Cause::Heap,
        &[
            "java heap space",
            "gc overhead limit exceeded",
            "requested array size exceeds",
            "halting due to out of memory",
        ],
    ),
    (
        Cause::OffHeap,
        &["direct buffer memory", "error: metaspace", "error: permgen", "error: compressed class", "native thread"],
    ),
    (Cause::Killed, &[]),
    (Cause::Stopped, &[]),
    (Cause::Exited, &[]),
];
/// The classes that show, at the top of a stack, what was filling the heap.
const FILLERS: [(Cause, &[&str]); 2] = [
    (Cause::HashTable, &["hashtableloader", "tablecontainer", "bytesbytesmultihashmap", "vectormapjoinfast"]),
    (Cause::Sorter, &["pipelinedsorter.allocatespace", "defaultsorter.<init>", "mapoutputbuffer.init"]),
];
/// YARN's own codes, and those of a process that got a signal.
const EXIT_CODES: [(Cause, i32); 5] = [
    (Cause::PhysicalLimit, -104),
    (Cause::VirtualLimit, -103),
    (Cause::Killed, 137),
    (Cause::Stopped, 143),
    (Cause::Exited, 255),
];
/// The figures of a kill follow its sign within this many bytes, and its command line within ten times as many.
const NEAR: usize = 400;

/// The first failure of each cause, with its place in `flat`: the log in lower case, on one line.
pub fn read(flat: &str) -> Vec<(usize, Failure)> {
    let codes = exit_codes(flat);
    let place = |&(cause, signs): &(Cause, &[&str])| {
        let by_code = || codes.iter().find(|(_, code)| EXIT_CODES.contains(&(cause, *code))).map(|(at, _)| *at);
        Some((cause, signs.iter().filter_map(|sign| find(flat, sign)).min().or_else(by_code)?))
    };
    let mut found: Vec<(Cause, usize)> = SIGNS.iter().filter_map(place).collect();
    let has = |found: &[(Cause, usize)], causes: &[Cause]| found.iter().any(|(it, _)| causes.contains(it));
    if !has(&found, &[Cause::Heap, Cause::HashTable, Cause::OffHeap]) {
        let mut errors = flat.match_indices("java.lang.outofmemoryerror").map(|(at, _)| (Cause::Heap, at));
        found.extend(errors.next());
    }
    // Every kill ends in a signal, and so does a task that its master no longer needs.
    let is_explained = found.iter().any(|(it, _)| ![Cause::Killed, Cause::Stopped, Cause::Exited].contains(it));
    let is_routine = ["killed by the applicationmaster", "preempted"].iter().any(|it| flat.contains(it));
    let is_killed = has(&found, &[Cause::Killed]);
    found.retain(|(cause, _)| match cause {
        Cause::Killed => !is_explained,
        Cause::Stopped => !is_explained && !is_routine && !is_killed,
        _ => true,
    });
    let mut failures: Vec<_> = found.into_iter().map(|(cause, at)| (at, failure(cause, flat, at))).collect();
    failures.dedup_by_key(|(_, it)| it.cause);
    failures
}

/// What filled the heap that is found full at `at`.
fn filler(text: &str, at: usize) -> Option<Cause> {
    let stack = after(text, at, 3 * NEAR);
    FILLERS.iter().find(|(_, classes)| classes.iter().any(|it| stack.contains(it))).map(|(cause, _)| *cause)
}

/// `exitCode=-104`, `exitCode: -104`, `Exit code is 143` and `Exit status: 137`, each with its place.
fn exit_codes(text: &str) -> Vec<(usize, i32)> {
    static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^exit ?(?:code|status)(?: +is)?[ :=]+(-?\d+)"));
    let code = |(at, _)| Some((at, CODE.captures(after(text, at, 40))?[1].parse().ok()?));
    text.match_indices("exit").filter_map(code).collect()
}

fn failure(cause: Cause, text: &str, at: usize) -> Failure {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [r"([\d.,]+) *([kmgt]?)i?b +of +([\d.,]+) *([kmgt]?)i?b +(physical|virtual)", r"-xmx(\d+)([kmgt]?)"]
            .map(pattern)
    });
    let [usage, heap] = &*PATTERNS;
    let usage = |kind: &str| {
        let found = usage.captures_iter(after(text, at, NEAR)).find(|found| &found[5] == kind)?;
        let usage = Usage { used: mebibytes(&found[1], &found[2])?, limit: mebibytes(&found[3], &found[4])? };
        Some(usage).filter(|it| it.limit > 0 && cause.is_kill())
    };
    // The last of several on one command line counts, and each process of the dump repeats them.
    let dump = after(text, at, 10 * NEAR).split_once("dump of the process-tree").map_or("", |(_, dump)| dump);
    let command = dump.split("|- ").find(|process| process.contains("-xmx")).unwrap_or_default();
    let heap = heap.captures_iter(command).last().and_then(|found| mebibytes(&found[1], &found[2]));
    let (process, vertex) = process(text, at);
    let heap = heap.filter(|&it| it > 0 && cause.is_kill());
    let told = filler(text, at).filter(|_| cause == Cause::Heap).unwrap_or(cause);
    Failure {
        physical: usage("physical"),
        virtual_memory: usage("virtual"),
        heap,
        ..Failure::new(told, process, vertex)
    }
}

fn mebibytes(number: &str, unit: &str) -> Option<i64> {
    let power = ["", "k", "m", "g", "t"].iter().position(|it| *it == unit)?;
    let size = number.replace(',', ".").parse::<f64>().ok()? * 1024_f64.powi(power as i32 - 2);
    Some(size.round() as i64).filter(|it| i32::try_from(*it).is_ok())
}

/// Goes by the nearest sign before the failure at `at`.
pub fn process(text: &str, at: usize) -> (Process, Option<String>) {
    static PATTERNS: LazyLock<[Regex; 2]> =
        LazyLock::new(|| [r"^vertexname=(map|reducer) +(\d+)", r"^container_\w+_000001\b"].map(pattern));
    let [vertex, first_container] = &*PATTERNS;
    let before = &text[..at];
    let failed = before.rfind("vertex failed, vertexname=").map(|at| at + "vertex failed, ".len());
    let named = failed.and_then(|at| vertex.captures(after(text, at, 40)));
    let (of_vertex, name) = match &named {
        Some(found) if &found[1] == "map" => (Process::Mapper, Some(format!("Map {}", &found[2]))),
        Some(found) => (Process::Reducer, Some(format!("Reducer {}", &found[2]))),
        None => (Process::Task, None),
    };
    let signs = [
        (Process::Master, "am container for"),
        (Process::Master, "initializer failed"),
        (Process::Master, "root_input_init_failure"),
        (Process::Mapper, "_m_0"),
        (Process::Reducer, "_r_0"),
        (Process::Client, "exception in thread \"main\""),
        (Process::Client, "starting to launch local task"),
        (Process::Client, "return code -101"),
        (Process::Task, "starting job = "),
    ];
    // YARN gives an application's first container to its master.
    let master = before.rfind("container_").filter(|&at| first_container.is_match(after(text, at, 80)));
    let places = signs
        .into_iter()
        .map(|(process, sign)| (before.rfind(sign), process))
        .chain([(failed, of_vertex), (master, Process::Master)]);
    let nearest = places.filter(|(at, _)| at.is_some()).max_by_key(|(at, _)| *at).map(|(_, process)| process);
    let process = nearest.unwrap_or(Process::Task);
    (process, name.filter(|_| process == of_vertex))
}
