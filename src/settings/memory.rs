//! The settings that size a YARN container and the Java heap in it. All sizes are in MiB.

pub use super::key::MAP_JOIN_BYTES;
use super::{Origin, Settings};
use crate::base::Engine;

pub const YARN_LEAST: &str = "yarn.scheduler.minimum-allocation-mb";
pub const YARN_MOST: &str = "yarn.scheduler.maximum-allocation-mb";
pub const HEAP_FRACTION: &str = "tez.container.max.java.heap.fraction";
pub const UNSORTED_BUFFER: &str = "tez.runtime.unordered.output.buffer.size-mb";
/// Stands in for a mapper's or reducer's options where those are unset. Hadoop 2 gives it a heap of 200 MB.
const CHILD_OPTIONS: &str = "mapred.child.java.opts";
/// Only Hadoop 3, and some vendors' Hadoop 2, have this key.
const HEAP_RATIO: &str = "mapreduce.job.heap.memory-mb.ratio";
const TEZ_CLUSTER_OPTIONS: &str = "tez.task.launch.cluster-default.cmd-opts";
const TEZ_OPTIONS: &str = "tez.task.launch.cmd-opts";
const MAP_ADMIN_OPTIONS: &str = "mapreduce.admin.map.child.java.opts";
/// What a task gets when nothing says.
pub const DEFAULT_CONTAINER: i64 = 1024;
/// Above this share of its container, a heap leaves too little for the rest of the JVM, and YARN kills it.
pub const LARGEST_HEAP_SHARE: f64 = 0.85;
/// Spark adds a tenth to a heap, and at least this much.
pub const LEAST_SPARK_OVERHEAD: i64 = 384;
pub const USUAL_HEAP_SHARE: f64 = 0.8;
/// What a task's JVM took beside a full heap, for classes, compiled code, threads and the collector's tables.
pub const LEAST_BESIDE_HEAP: i64 = 150;
const SAFE_BESIDE_HEAP: i64 = 192;

/// The keys of one kind of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Container {
    pub size: &'static str,
    /// The JVM options that come last on its command line, and so win.
    pub options: &'static str,
    pub sort_buffer: Option<&'static str>,
    /// The options that come before those, in order.
    earlier_options: &'static [&'static str],
    fallback: Fallback,
}

/// What decides the heap where no option states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fallback {
    TezFraction,
    HadoopRatio,
    Jvm,
}

pub const TEZ_TASK: Container = Container {
    size: "hive.tez.container.size",
    options: "hive.tez.java.opts",
    sort_buffer: Some("tez.runtime.io.sort.mb"),
    earlier_options: &[TEZ_CLUSTER_OPTIONS, TEZ_OPTIONS],
    fallback: Fallback::TezFraction,
};
/// Without a size of their own, Tez's tasks take a mapper's size and options (`DagUtils.getContainerJavaOpts`).
const TEZ_TASK_AS_MAPPER: Container = Container {
    size: MAPPER.size,
    options: MAPPER.options,
    earlier_options: &[TEZ_CLUSTER_OPTIONS, TEZ_OPTIONS, MAP_ADMIN_OPTIONS],
    ..TEZ_TASK
};
pub const TEZ_MASTER: Container = Container {
    size: "tez.am.resource.memory.mb",
    options: "tez.am.launch.cmd-opts",
    sort_buffer: None,
    earlier_options: &["tez.am.launch.cluster-default.cmd-opts"],
    fallback: Fallback::TezFraction,
};
pub const MAPPER: Container = Container {
    size: "mapreduce.map.memory.mb",
    options: "mapreduce.map.java.opts",
    sort_buffer: Some("mapreduce.task.io.sort.mb"),
    earlier_options: &[MAP_ADMIN_OPTIONS],
    fallback: Fallback::HadoopRatio,
};
pub const REDUCER: Container = Container {
    size: "mapreduce.reduce.memory.mb",
    options: "mapreduce.reduce.java.opts",
    sort_buffer: None,
    earlier_options: &["mapreduce.admin.reduce.child.java.opts"],
    fallback: Fallback::HadoopRatio,
};
pub const MAPREDUCE_MASTER: Container = Container {
    size: "yarn.app.mapreduce.am.resource.mb",
    options: "yarn.app.mapreduce.am.command-opts",
    sort_buffer: None,
    earlier_options: &["yarn.app.mapreduce.am.admin-command-opts"],
    fallback: Fallback::Jvm,
};

impl Container {
    /// Those whose needs follow the data, the tasks' first.
    pub fn all(engine: Engine, settings: &Settings) -> Vec<Self> {
        match engine {
            Engine::Tez if TEZ_TASK.chosen_size(settings).is_some() => vec![TEZ_TASK, TEZ_MASTER],
            Engine::Tez => vec![TEZ_TASK_AS_MAPPER, TEZ_MASTER],
            Engine::MapReduce => vec![MAPPER, REDUCER],
            Engine::Spark => Vec::new(),
        }
    }

    /// The largest heap that is safe in a container of `size`. In a small one that is less than the usual share.
    pub fn fitting_heap(size: i64) -> i64 {
        ((size as f64 * USUAL_HEAP_SHARE) as i64).min((size - SAFE_BESIDE_HEAP).max(size / 2))
    }

    /// The smallest container in which `heap` is safe.
    pub fn size_for_heap(heap: i64) -> i64 {
        ((heap as f64 / USUAL_HEAP_SHARE).ceil() as i64).max(heap.saturating_add(SAFE_BESIDE_HEAP.min(heap)))
    }

    pub fn chosen_size(self, settings: &Settings) -> Option<i64> {
        settings.chosen::<i32>(self.size).filter(|&size| size > 0).map(i64::from)
    }

    /// Where Hadoop has a ratio, it works out a missing size from the heap (`JobConf.getMemoryRequired`).
    pub fn size_from_heap(self, settings: &Settings) -> Option<i64> {
        let is_missing = self.fallback == Fallback::HadoopRatio && settings.value::<i32>(self.size)? <= 0;
        let ratio = settings.value::<f32>(HEAP_RATIO).filter(|&ratio| is_missing && ratio > 0.0)?;
        Some((self.stated_heap(settings)? as f32 / ratio).ceil() as i64)
    }

    /// `options`, or the key that stands in for it while it is unset.
    pub fn options_in_use(self, settings: &Settings) -> &'static str {
        let may_borrow = [MAPPER.options, REDUCER.options].contains(&self.options);
        // A Hadoop that has the ratio has no default heap.
        let has_child = settings.origin(CHILD_OPTIONS) != Origin::Default || settings.raw(HEAP_RATIO).is_none();
        if may_borrow && has_child && settings.raw(self.options).is_none() { CHILD_OPTIONS } else { self.options }
    }

    /// Each key that adds to the JVM's command line, in order, with its value.
    fn command_line(self, settings: &Settings) -> Vec<(&'static str, String)> {
        let keys = self.earlier_options.iter().copied().chain([self.options_in_use(settings)]);
        keys.filter_map(|key| Some((key, settings.value(key)?))).collect()
    }

    /// The last `-Xmx` on its command line, with the key that put it there.
    pub fn heap_option(self, settings: &Settings) -> Option<(&'static str, i64)> {
        self.command_line(settings).iter().rev().find_map(|(key, options)| {
            let size = options.split_whitespace().rev().find_map(|option| option.strip_prefix("-Xmx"))?;
            Some(mebibytes(size, 1).map(|heap| (*key, heap)))
        })?
    }

    pub fn stated_heap(self, settings: &Settings) -> Option<i64> {
        self.heap_option(settings).map(|(_, heap)| heap)
    }

    /// The heap in a container of `size`. None if the JVM picks it from the memory of the machine, or it cannot be read.
    pub fn known_heap(self, size: i64, settings: &Settings) -> Option<i64> {
        let has = |flag: &str| self.command_line(settings).iter().any(|(_, options)| options.contains(flag));
        match self.fallback {
            _ if has("-Xmx") => self.stated_heap(settings),
            // `TezClientUtils.maybeAddDefaultMemoryJavaOpts`
            Fallback::TezFraction if !has("-Xms") => {
                let fraction = match settings.value::<f64>(HEAP_FRACTION)? {
                    -1.0 if size < 4096 => 0.7,
                    -1.0 => USUAL_HEAP_SHARE,
                    fraction => fraction,
                };
                (fraction > 0.0 && fraction < 1.0).then_some((size as f64 * fraction) as i64)
            }
            // `JobConf.getTaskJavaOpts`
            Fallback::HadoopRatio => {
                let ratio = Some(settings.value::<f32>(HEAP_RATIO)?).filter(|it| (0.0..=1.0).contains(it));
                Some((size as f32 * ratio.unwrap_or(USUAL_HEAP_SHARE as f32)).ceil() as i64)
            }
            Fallback::TezFraction | Fallback::Jvm => None,
        }
    }

    /// The heap to plan with: the known one, or else the usual share of the container.
    pub fn heap(self, size: i64, settings: &Settings) -> i64 {
        self.known_heap(size, settings).unwrap_or((size as f64 * USUAL_HEAP_SHARE) as i64)
    }
}

/// LLAP runs tasks in its daemons, whose memory has keys of its own.
pub fn is_llap(settings: &Settings) -> bool {
    settings.value::<String>("hive.execution.mode").is_some_and(|it| it.eq_ignore_ascii_case("llap"))
}

/// Spark 1 reads a plain heap as bytes, and later ones as MiB. Nobody means a million of those.
pub fn spark_size(key: &str, settings: &Settings) -> Option<i64> {
    let text: String = settings.value(key)?;
    mebibytes(&text, 1).filter(|&it| it > 0).or_else(|| mebibytes(&text, 1 << 20))
}

/// `heap` is a key such as `spark.executor.memory`.
pub fn stated_spark_overhead(heap: &str, settings: &Settings) -> Option<i64> {
    let key = format!("{heap}Overhead");
    spark_size(&key, settings).or_else(|| spark_size(&key.replace("spark.", "spark.yarn."), settings))
}

/// A size as the JVM or Spark writes it, such as `4g`. `plain` is the bytes in a number without a unit.
pub fn mebibytes(text: &str, plain: i64) -> Option<i64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit = match text[digits.len()..].to_lowercase().as_str() {
        "" => plain,
        "b" => 1,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Release::{self, V2_3, V3_1};

    fn task_heap(release: Release, engine: Engine, lines: &[&str]) -> Option<i64> {
        let mut settings = Settings::new(release.into(), []);
        for (key, value) in lines.iter().map(|line| line.split_once('=').unwrap()) {
            settings.set_by_flag(key, value, "--hiveconf").unwrap();
        }
        Container::all(engine, &settings)[0].known_heap(2000, &settings)
    }

    #[test]
    fn a_tez_task_has_the_heap_of_its_whole_command_line() {
        let sized = "hive.tez.container.size=2000";
        for (release, lines, heap) in [
            (V3_1, &[sized][..], Some(1600)),
            (V3_1, &[sized, "tez.task.launch.cmd-opts=-Xmx300m"], Some(300)),
            (V3_1, &[sized, "tez.task.launch.cluster-default.cmd-opts=-Xmx400m", "hive.tez.java.opts=-Da"], Some(400)),
            (V3_1, &[sized, "tez.task.launch.cmd-opts=-Xmx300m", "hive.tez.java.opts=-Xmx5g -Xmx1g"], Some(1024)),
            (V3_1, &[sized, "tez.container.max.java.heap.fraction=-1"], Some(1400)),
            (V3_1, &[sized, "hive.tez.container.max.java.heap.fraction=0.5"], Some(1600)),
            (V3_1, &[sized, "hive.tez.java.opts=-Xms1g"], None),
            (V3_1, &[sized, "tez.task.launch.cmd-opts=-Xmx300m", "hive.tez.java.opts=-Xmx${heap}m"], None),
            (V3_1, &["hive.tez.java.opts=-Xmx1g", "tez.container.max.java.heap.fraction=0.5"], Some(1000)),
            (V2_3, &[sized], Some(1600)),
            (V2_3, &["tez.task.launch.cmd-opts=-Xmx300m"], Some(200)),
        ] {
            assert_eq!(task_heap(release, Engine::Tez, lines), heap, "{release} {lines:?}");
        }
    }

    #[test]
    fn a_mapper_has_the_heap_that_its_hadoop_gives_it() {
        for (release, lines, heap) in [
            (V2_3, &[][..], Some(200)),
            (V2_3, &["mapreduce.map.java.opts=-server"], None),
            (V2_3, &["mapreduce.job.heap.memory-mb.ratio=0.5"], Some(1000)),
            (V3_1, &[], Some(1600)),
            (V3_1, &["mapred.child.java.opts=-Xmx512m"], Some(512)),
            (V3_1, &["mapred.child.java.opts=-Xmx512m", "mapreduce.map.java.opts=-server"], Some(1600)),
            (V3_1, &["mapreduce.admin.map.child.java.opts=-Xmx700m"], Some(700)),
        ] {
            assert_eq!(task_heap(release, Engine::MapReduce, lines), heap, "{release} {lines:?}");
        }
    }
}
