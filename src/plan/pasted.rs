//! Stages from the output of EXPLAIN, which gives Hive's own sizes but, on Tez, no counts.

use std::collections::{BTreeSet, HashMap};

use crate::base::Engine;
use crate::base::Purpose;
use crate::base::number::counted;
use crate::catalog::TableName;
use crate::estimate::{Basis, Reason, Reducers, reducers, tied_reducers};
use crate::paste::explain::{Carries, Edge, Explained, Role, Scan, Sink, Source, Vertex};
use crate::plan::engines::stages::HashTable;
use crate::plan::{Reduce, Stage, TableInput, Work};
use crate::settings::Tuning;

struct Graph<'a> {
    plan: &'a Explained,
    /// In the order of their numbers, and without the unions.
    vertices: Vec<&'a Vertex>,
    positions: HashMap<&'a str, usize>,
    incoming: HashMap<&'a str, Vec<&'a Edge>>,
    outgoing: HashMap<&'a str, Vec<&'a Edge>>,
}

/// Each stage with the sinks that feed it, in the order of their numbers.
pub fn stages<'a>(plan: &'a Explained, tuning: &Tuning) -> Vec<(Stage, Vec<&'a Sink>)> {
    let graph = Graph::of(plan);
    let mut stages: Vec<_> = (0..graph.vertices.len()).map(|at| graph.stage(at, tuning)).collect();
    graph.tied_groups().iter().for_each(|group| tie(group, &mut stages, tuning));
    // A join of sorted buckets reads several tables in one vertex. Each further one is shown as a stage under it.
    for (at, vertex) in graph.vertices.iter().enumerate() {
        let further = vertex.scans.iter().skip(1).filter(|scan| scan.source != Source::EarlierJob);
        for (scan, number) in further.zip(2..) {
            let position = stages.len();
            stages[at].0.inputs.push(position);
            stages.push((Stage::new(format!("{}, table {number}", vertex.name), read(scan, position)), Vec::new()));
        }
    }
    stages
}

/// Gives each stage of a group the count of the largest.
fn tie(group: &[usize], stages: &mut [(Stage, Vec<&Sink>)], tuning: &Tuning) {
    let largest = group.iter().try_fold(0, |most, &at| Some(stages[at].0.reduce()?.believed_bytes?.max(most)));
    let doubts: BTreeSet<String> = group.iter().flat_map(|&at| stages[at].0.doubts.clone()).collect();
    for &at in group {
        stages[at].0.doubts = doubts.iter().cloned().collect();
        if let Work::Reduce(reduce) = &mut stages[at].0.work {
            (reduce.tied_bytes, reduce.reducers) = (largest, tied_reducers(largest, tuning));
        }
    }
}

fn read(scan: &Scan, position: usize) -> Work {
    let table = match &scan.source {
        Source::EarlierJob => return Work::Map(None),
        Source::Unnamed => TableName::new("", "a table that this style of plan does not name"),
        Source::Table(name) => name.split_once('.').map_or(TableName::new("", name), |it| TableName::new(it.0, it.1)),
    };
    let (believed_bytes, basis) = (scan.bytes, Basis::Explained);
    Work::Map(Some(TableInput {
        read: position,
        table,
        partitions: None,
        files: None,
        believed_bytes,
        basis,
        stand_in: None,
    }))
}

impl<'a> Graph<'a> {
    fn of(plan: &'a Explained) -> Self {
        let mut vertices: Vec<&Vertex> = plan.vertices.iter().filter(|it| it.role != Role::Union).collect();
        let numbers = |it: &Vertex| it.name.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<u32>>();
        vertices.sort_by_cached_key(|it| (numbers(it).first().copied(), it.role == Role::Reduce, numbers(it)));
        let (mut incoming, mut outgoing) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for edge in &plan.edges {
            incoming.entry(edge.to.as_str()).or_default().push(edge);
            outgoing.entry(edge.from.as_str()).or_default().push(edge);
        }
        let positions = vertices.iter().map(|it| it.name.as_str()).zip(0..).collect();
        Self { plan, vertices, positions, incoming, outgoing }
    }

    fn edges_to(&self, name: &str) -> &[&'a Edge] {
        self.incoming.get(name).map_or(&[], Vec::as_slice)
    }

    /// The stages that one-to-one edges join.
    fn tied_groups(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for edge in
            self.plan.edges.iter().filter(|it| matches!(it.carries, Carries::Shuffle { is_one_to_one: true, .. }))
        {
            let ends = [self.members(&edge.from), self.members(&edge.to)].concat();
            let joined = groups.extract_if(.., |group| ends.iter().any(|end| group.contains(end))).flatten();
            let group: BTreeSet<usize> = joined.chain(ends.iter().copied()).collect();
            groups.push(group.into_iter().collect());
        }
        groups
    }

    /// A union stands for its members, each of which shows the size of the whole.
    fn members(&self, name: &str) -> Vec<usize> {
        match self.positions.get(name) {
            Some(&at) => vec![at],
            None => self.edges_to(name).iter().filter_map(|edge| self.positions.get(&*edge.from).copied()).collect(),
        }
    }

    fn stage(&self, at: usize, tuning: &Tuning) -> (Stage, Vec<&'a Sink>) {
        let (vertex, mut doubts) = (self.vertices[at], Vec::new());
        let incoming = self.edges_to(&vertex.name);
        let senders = |test: fn(Carries) -> bool| -> Vec<usize> {
            let edges = incoming.iter().filter(|edge| test(edge.carries));
            let mut senders: Vec<usize> = edges.flat_map(|edge| self.members(&edge.from)).collect();
            senders.sort_unstable();
            senders.dedup();
            senders
        };
        let shuffles = incoming.iter().filter(|edge| matches!(edge.carries, Carries::Shuffle { .. }));
        let mut sinks: Vec<&Sink> = shuffles.flat_map(|edge| self.sinks_of(edge, &mut doubts)).collect();
        // Only Tez has a vertex for a union. Elsewhere each member has an edge of its own, with the size of the whole.
        if self.plan.engine != Engine::Tez && !vertex.has_join {
            sinks.truncate(1);
        }
        if vertex.is_conditional {
            doubts.push("Hive decides at run time whether this job runs".to_owned());
        }
        let work = match vertex.scans.first() {
            Some(scan) if vertex.role == Role::Map => read(scan, at),
            _ => {
                let senders = senders(|it| matches!(it, Carries::Shuffle { .. }));
                Work::Reduce(Reduce {
                    is_sorted: incoming
                        .iter()
                        .all(|it| !matches!(it.carries, Carries::Shuffle { is_sorted: false, .. })),
                    is_sized_at_run_time: senders.iter().any(|&it| self.vertices[it].reads_earlier_job()),
                    senders,
                    ..self.count(vertex, &sinks, tuning, &mut doubts)
                })
            }
        };
        // No operator of ours stands behind these hash tables, so nothing is known under their id.
        let hash_tables =
            senders(|it| it == Carries::HashTable).into_iter().map(|sender| HashTable { sender, shuffle: 0 });
        let (inputs, hash_tables) = (senders(|_| true), hash_tables.collect());
        (Stage { inputs, hash_tables, doubts, ..Stage::new(vertex.name.clone(), work) }, sinks)
    }

    /// The long style does not say which sink of a vertex serves which edge, so they are paired in order.
    fn sinks_of(&self, edge: &Edge, doubts: &mut Vec<String>) -> Vec<&'a Sink> {
        let Some(sender) = self.members(&edge.from).first().map(|&at| self.vertices[at]) else { return Vec::new() };
        if self.plan.engine == Engine::MapReduce {
            return sender.sinks.iter().collect();
        }
        if let Some(named) = sender.sinks.iter().find(|sink| sink.target.as_ref() == Some(&edge.to)) {
            return vec![named];
        }
        if sender.sinks.iter().any(|sink| sink.size != sender.sinks[0].size) {
            doubts.push(format!("{} has several outputs, and this plan does not say which goes where", edge.from));
        }
        let at = self.outgoing[&*edge.from].iter().position(|it| it.to == edge.to).unwrap_or(0);
        sender.sinks.get(at).or(sender.sinks.first()).into_iter().collect()
    }

    fn count(&self, vertex: &Vertex, sinks: &[&Sink], tuning: &Tuning, doubts: &mut Vec<String>) -> Reduce {
        let plan = self.plan;
        let printed = self.edges_to(&vertex.name).iter().find_map(|edge| match edge.carries {
            Carries::Shuffle { reducers, .. } => reducers,
            _ => None,
        });
        let believed =
            sinks.iter().map(|sink| Some(sink.size?.1.max(0))).reduce(|a, b| Some(a?.saturating_add(b?))).flatten();
        let is_single = sinks.iter().all(|sink| !sink.is_partitioned) && printed.is_none_or(|count| count == 1);
        if is_single && printed.is_none() && vertex.purpose.is_none() && !vertex.has_limit {
            doubts.push("this is taken for an ORDER BY; a SORT BY looks the same, and gets more reducers".to_owned());
        }
        let believed_bytes = believed.filter(|_| plan.engine != Engine::MapReduce);
        let reducers =
            if is_single { Some(Reducers::exactly(1, Reason::Design)) } else { reducers(believed_bytes, tuning) };
        let least = believed_bytes.map(|bytes| {
            bytes - sinks.iter().filter_map(|sink| Some(sink.size?.0.max(0) / 2)).fold(0, i64::saturating_add)
        });
        let [fewest, most] = [least, believed_bytes.zip(least).map(|(mid, least)| mid.saturating_add(mid - least))]
            .map(|it| self::reducers(it, tuning));
        if plan.is_rounded && !is_single && fewest != most {
            doubts.push("this style of plan rounds its sizes; set hive.explain.user=false for exact ones".to_owned());
        }
        if plan.is_rounded && reducers.is_none() {
            doubts.push("this style of plan shows no size for the shuffle; set hive.explain.user=false".to_owned());
        }
        if plan.engine == Engine::MapReduce && reducers.is_none() {
            doubts.push(
                "MapReduce divides the size of the files, which EXPLAIN does not show; give the query with -e"
                    .to_owned(),
            );
        }
        if let Some(count) = printed.filter(|&count| reducers.is_some_and(|it| it.start != count)) {
            doubts.push(format!("the plan itself shows {}; give the settings that it had", counted(count, "reducer")));
        }
        Reduce {
            purpose: vertex.purpose.unwrap_or(if is_single { Purpose::OrderBy } else { Purpose::DistributeBy }),
            believed_bytes,
            reducers,
            ..Reduce::default()
        }
    }
}
