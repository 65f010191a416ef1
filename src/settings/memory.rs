//! The settings that size a YARN container and the Java heap in it. All sizes are in MiB.

use super::Settings;
pub use super::key::MAP_JOIN_BYTES;
use crate::base::Engine;

pub const YARN_LEAST: &str = "yarn.scheduler.minimum-allocation-mb";
pub const YARN_MOST: &str = "yarn.scheduler.maximum-allocation-mb";
pub const HEAP_FRACTION: &str = "tez.container.max.java.heap.fraction";
pub const UNSORTED_BUFFER: &str = "tez.runtime.unordered.output.buffer.size-mb";
/// What a task gets when nothing says.
pub const DEFAULT_CONTAINER: i64 = 1024;
/// Above this share of its container, a heap leaves too little for the rest of the JVM, and YARN kills it.
pub const LARGEST_HEAP_SHARE: f64 = 0.85;

/// The keys of one kind of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Container {
    pub size: &'static str,
    pub options: &'static str,
    pub sort_buffer: Option<&'static str>,
}

pub const TEZ_TASK: Container = Container {
    size: "hive.tez.container.size",
    options: "hive.tez.java.opts",
    sort_buffer: Some("tez.runtime.io.sort.mb"),
};
pub const TEZ_MASTER: Container =
    Container { size: "tez.am.resource.memory.mb", options: "tez.am.launch.cmd-opts", sort_buffer: None };
pub const MAPPER: Container = Container {
    size: "mapreduce.map.memory.mb",
    options: "mapreduce.map.java.opts",
    sort_buffer: Some("mapreduce.task.io.sort.mb"),
};
pub const REDUCER: Container =
    Container { size: "mapreduce.reduce.memory.mb", options: "mapreduce.reduce.java.opts", sort_buffer: None };

impl Container {
    /// The tasks' first. Without a size of their own, Tez's tasks take a mapper's size and options.
    pub fn all(engine: Engine, settings: &Settings) -> Vec<Self> {
        match engine {
            Engine::Tez if TEZ_TASK.chosen_size(settings).is_some() => vec![TEZ_TASK, TEZ_MASTER],
            Engine::Tez => vec![Container { sort_buffer: TEZ_TASK.sort_buffer, ..MAPPER }, TEZ_MASTER],
            Engine::MapReduce => vec![MAPPER, REDUCER],
            Engine::Spark => Vec::new(),
        }
    }

    pub fn chosen_size(self, settings: &Settings) -> Option<i64> {
        settings.chosen::<i32>(self.size).filter(|&size| size > 0).map(i64::from)
    }

    /// The last `-Xmx` among its options.
    pub fn stated_heap(self, settings: &Settings) -> Option<i64> {
        let options: String = settings.value(self.options)?;
        options.split_whitespace().rev().find_map(|option| mebibytes(option.strip_prefix("-Xmx")?, 1))
    }

    pub fn heap(self, size: i64, settings: &Settings) -> i64 {
        let fraction =
            settings.value::<f32>(HEAP_FRACTION).filter(|it| (0.0..1.0).contains(it) && self.options.contains("tez"));
        self.stated_heap(settings).unwrap_or((size as f64 * fraction.map_or(0.8, f64::from)) as i64)
    }
}

/// A size as the JVM or Spark writes it, such as `4g`. `plain` is the bytes in a number without a unit.
pub fn mebibytes(text: &str, plain: i64) -> Option<i64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[digits.len()..].to_lowercase().as_str() {
        "" => plain,
        "k" | "kb" => 1 << 10,
        "m" | "mb" => 1 << 20,
        "g" | "gb" => 1 << 30,
        "t" | "tb" => 1 << 40,
        _ => return None,
    };
    Some(digits.parse::<u32>().map(i64::from).or(digits.parse()).ok()?.checked_mul(unit)? >> 20)
}

/// JVM options with another heap, and every other flag as it was.
pub fn with_heap(options: &str, heap: i64) -> String {
    let limit = format!("-Xmx{heap}m");
    let keep = |option: &str| match (option.strip_prefix("-Xms"), option.starts_with("-Xmx")) {
        (_, true) => limit.clone(),
        // The JVM does not start with an initial heap above the limit.
        (Some(initial), _) if mebibytes(initial, 1) > Some(heap) => format!("-Xms{heap}m"),
        _ => option.to_owned(),
    };
    let mut words: Vec<String> = options.split_whitespace().map(keep).collect();
    if !words.contains(&limit) {
        words.push(limit);
    }
    words.join(" ")
}
