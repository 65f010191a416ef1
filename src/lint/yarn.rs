//! Containers that YARN refuses, or makes larger than they ask to be. Memory is in MiB.

use super::Rule;
use super::conflict::{Conflict, has_site_file_of, may_run};
use super::flaw::Flaw;
use crate::base::Engine;
use crate::rules::Severity;
use crate::settings::memory::*;
use crate::settings::{Origin, Settings};

const RULE: Rule = Rule::OutsideYarnLimits;
const MOST_CORES: &str = "yarn.scheduler.maximum-allocation-vcores";
const LLAP_DAEMON: &str = "hive.llap.daemon.yarn.container.mb";

/// What one kind of container asks for, and the key that decides it.
struct Request {
    key: &'static str,
    amount: i64,
    /// Whether the amount is the key's value, and not worked out from it.
    is_value: bool,
}

impl Request {
    fn of(key: &'static str, settings: &Settings) -> Option<Self> {
        Some(Self { key, amount: settings.value(key).filter(|&it| it > 0)?, is_value: true })
    }
}

pub fn check(settings: &Settings) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for engine in [Engine::Tez, Engine::MapReduce, Engine::Spark] {
        let is_used = may_run(engine, settings);
        let limited = [(YARN_MOST, memory(engine, settings)), (MOST_CORES, cores(engine, settings))];
        for (limit, requests) in limited {
            // A site file also serves the sessions that choose another engine.
            let is_for_others =
                |key: &str| matches!(settings.origin(key), Origin::File { .. }) && !settings.is_set_in_session(key);
            for request in requests.iter().filter(|it| is_used || is_for_others(it.key)) {
                conflicts.extend(too_large(request, limit, (!is_used).then_some(engine), settings));
            }
        }
        if is_used {
            conflicts.extend(Container::all(engine, settings).into_iter().filter_map(|it| too_small(it, settings)));
        }
    }
    conflicts
}

fn memory(engine: Engine, settings: &Settings) -> Vec<Request> {
    let of_container = |container: Container| {
        let from_heap = || {
            let (key, amount) = (container.heap_option(settings)?.0, container.size_from_heap(settings)?);
            Some(Request { key, amount, is_value: false })
        };
        Request::of(container.size, settings).or_else(from_heap)
    };
    let mut requests: Vec<_> = Container::all(engine, settings).into_iter().map(of_container).collect();
    match engine {
        Engine::Tez => requests.push(Request::of(LLAP_DAEMON, settings).filter(|it| is_chosen(it.key, settings))),
        Engine::MapReduce => requests.push(of_container(MAPREDUCE_MASTER)),
        Engine::Spark => {
            requests.extend(spark_keys(settings).into_iter().map(|(heap, _)| spark_memory(heap, settings)))
        }
    }
    requests.into_iter().flatten().collect()
}

fn cores(engine: Engine, settings: &Settings) -> Vec<Request> {
    let of = |key| Request::of(key, settings);
    let mapper = || of("mapreduce.map.cpu.vcores");
    let requests = match engine {
        Engine::Tez => vec![of("hive.tez.cpu.vcores").or_else(mapper), of("tez.am.resource.cpu.vcores")],
        Engine::MapReduce => {
            vec![mapper(), of("mapreduce.reduce.cpu.vcores"), of("yarn.app.mapreduce.am.resource.cpu-vcores")]
        }
        Engine::Spark => spark_keys(settings).into_iter().map(|(_, cores)| of(cores)).collect(),
    };
    requests.into_iter().flatten().collect()
}

/// The keys for the heap and the cores of an executor and of the master, which holds the driver in cluster mode.
fn spark_keys(settings: &Settings) -> Vec<(&'static str, &'static str)> {
    let [master, mode] = ["spark.master", "spark.submit.deployMode"].map(|key| settings.value::<String>(key));
    let executor = ("spark.executor.memory", "spark.executor.cores");
    match (master.as_deref().unwrap_or("yarn"), mode.as_deref()) {
        ("yarn-client", _) | ("yarn", Some("client")) => {
            vec![executor, ("spark.yarn.am.memory", "spark.yarn.am.cores")]
        }
        ("yarn" | "yarn-cluster", _) => vec![executor, ("spark.driver.memory", "spark.driver.cores")],
        _ => Vec::new(),
    }
}

fn spark_memory(key: &'static str, settings: &Settings) -> Option<Request> {
    let (heap, stated) = (spark_size(key, settings)?, stated_spark_overhead(key, settings));
    let amount = heap.saturating_add(stated.unwrap_or((heap / 10).max(LEAST_SPARK_OVERHEAD)));
    Some(Request { key, amount, is_value: false })
}

fn is_chosen(key: &str, settings: &Settings) -> bool {
    settings.origin(key) != Origin::Default
}

/// `idle` is the request's engine, if another one is chosen.
fn too_large(request: &Request, limit: &'static str, idle: Option<Engine>, settings: &Settings) -> Option<Conflict> {
    let &Request { key, amount, is_value } = request;
    let most = settings.value::<i64>(limit).filter(|&most| most > 0 && amount > most)?;
    let (severity, caveat) = match idle {
        _ if !is_chosen(limit, settings) && !has_site_file_of(limit, settings) => return None,
        _ if !is_chosen(limit, settings) => (Severity::Warning, " by default".to_owned()),
        Some(engine) => (Severity::Warning, format!("; that stops any job on {engine}")),
        None if is_chosen(key, settings) || has_site_file_of(key, settings) => (Severity::Error, String::new()),
        None => (Severity::Warning, "; the cluster's other files may set a smaller one".to_owned()),
    };
    let unit = if limit == MOST_CORES { "cores" } else { "MB" };
    let source = match () {
        () if !is_value => format!("worked out from {key}"),
        () if !is_chosen(key, settings) => format!("the default of {key}"),
        () => key.to_owned(),
    };
    let message =
        format!("YARN refuses a container of {amount} {unit} ({source}), as its largest is {most} {unit}{caveat}");
    let flaw = Flaw::new(RULE, severity, message).suggest(is_value.then_some(most));
    Some(Conflict { otherwise: Some(limit), ..Conflict::new([key], flaw) })
}

fn too_small(container: Container, settings: &Settings) -> Option<Conflict> {
    let size = container.chosen_size(settings)?;
    let least = settings.chosen::<i64>(YARN_LEAST).filter(|&least| size < least)?;
    // A master seldom has a use for more.
    let severity = if container == TEZ_MASTER { Severity::Info } else { Severity::Warning };
    let message = format!("YARN gives {least} MB anyway, and a container of {size} MB leaves the rest unused");
    Some(Conflict::new([container.size], Flaw::new(RULE, severity, message).suggest(Some(least))))
}
