//! A plan in the terms that Hive's and ours have in common.

use std::fmt;

use hivetune::reports::StageView;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub stages: Vec<Stage>,
    /// Why we mark a stage as approximate.
    pub doubt: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub name: String,
    /// Without its database.
    pub table: Option<String>,
    pub count: Count,
    pub edges: Vec<Edge>,
    pub operators: Vec<Operator>,
    /// What we report that Hive divides. Hive itself keeps no such figure for a stage.
    pub believed_bytes: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Map,
    AtRunTime,
    Reducers { start: i32, lowest: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: usize,
    /// Otherwise it carries a hash table or a Bloom filter.
    pub is_shuffle: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Operator {
    pub name: String,
    /// Rows and bytes.
    pub size: Option<(i64, i64)>,
}

impl Operator {
    /// Each engine has its own names for a shuffle join, and for the sender of a hash table.
    pub fn new(name: &str, size: Option<(i64, i64)>) -> Self {
        let name = match name {
            "MERGEJOIN" => "JOIN",
            "HASHTABLESINK" => "RS",
            other => other,
        };
        Self { name: name.to_owned(), size }
    }
}

impl Plan {
    pub fn of_ours(stages: &[StageView]) -> Self {
        let convert = |stage: &StageView| Stage {
            name: stage.name.clone(),
            table: stage.table.as_ref().and_then(|it| it.name.rsplit('.').next()).map(str::to_owned),
            count: match stage.reducers.as_ref().map(|it| it.start.zip(it.lowest)) {
                None => Count::Map,
                Some(None) => Count::AtRunTime,
                Some(Some((start, lowest))) => Count::Reducers { start, lowest },
            },
            edges: (stage.inputs.iter())
                .map(|sender| Edge {
                    from: stages.iter().position(|it| it.name == *sender).expect("an input is one of the stages"),
                    is_shuffle: stage.reducers.is_some() && !stage.map_joins.contains(sender),
                })
                .collect(),
            operators: stage.operators.iter().map(|it| Operator::new(it.name, it.rows.zip(it.bytes))).collect(),
            believed_bytes: stage.believed_bytes,
        };
        let doubt = stages.iter().flat_map(|it| &it.doubts).next().cloned();
        Self { stages: stages.iter().map(convert).collect(), doubt }
    }

    /// Without the operators that only pass rows on. What a projection does to their size shows in the next operator.
    pub fn essence(&self) -> Self {
        let mut plan = self.clone();
        for stage in &mut plan.stages {
            stage.operators.retain(|it| !["SEL", "FS", "FOR", "LVF", "DUMMY_STORE"].contains(&it.name.as_str()));
        }
        plan
    }

    /// The count that each reduce stage starts with, largest first. None is one that Hive picks at run time.
    pub fn starting_counts(&self) -> Vec<Option<i32>> {
        let start = |stage: &Stage| match stage.count {
            Count::Map => None,
            Count::AtRunTime => Some(None),
            Count::Reducers { start, .. } => Some(Some(start)),
        };
        let mut counts: Vec<_> = self.stages.iter().filter_map(start).collect();
        counts.sort_by(|a, b| b.cmp(a));
        counts
    }

    /// The positions of the stages, each after those that feed it.
    pub fn in_running_order(&self) -> Vec<usize> {
        let mut order = Vec::new();
        while order.len() < self.stages.len() {
            let is_ready = |at: &usize| self.stages[*at].edges.iter().all(|edge| order.contains(&edge.from));
            let next = (0..self.stages.len()).filter(|at| !order.contains(at)).find(is_ready);
            order.push(next.expect("the stages have no cycle"));
        }
        order
    }
}

impl Stage {
    /// The bytes of each shuffle and hash table that it sends, smallest first.
    pub fn sent_bytes(&self) -> Vec<Option<i64>> {
        let sinks = self.operators.iter().filter(|it| it.name == "RS");
        let mut sizes: Vec<_> = sinks.map(|it| it.size.map(|(_, bytes)| bytes)).collect();
        sizes.sort();
        sizes
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, &self.table) {
            (Count::Map, Some(table)) => write!(f, "{} ({table})", self.name),
            (Count::Map, None) => write!(f, "{}", self.name),
            (Count::AtRunTime, _) => write!(f, "{} (sized at run time)", self.name),
            (Count::Reducers { start, lowest }, _) if lowest == start => write!(f, "{} ({start})", self.name),
            (Count::Reducers { start, lowest }, _) => write!(f, "{} ({lowest}..{start})", self.name),
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            Some((rows, bytes)) => write!(f, "{} {rows} {bytes}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
