//! Where our plan first departs from Hive's, for a person to read.

use std::cmp::Reverse;

use crate::plan::{Count, Edge, Operator, Plan, Stage};

const COLUMN_WIDTH: usize = 58;

/// Hive's stages in the order in which they run, each with the one of ours that is most like it.
pub struct Pairing<'a> {
    hive: &'a Plan,
    ours: &'a Plan,
    /// For each of Hive's stages, the position of ours.
    partners: Vec<Option<usize>>,
}

impl<'a> Pairing<'a> {
    pub fn new(hive: &'a Plan, ours: &'a Plan) -> Self {
        let mut pairing = Self { hive, ours, partners: vec![None; hive.stages.len()] };
        // Twins first, so that no stage takes the twin of a later one.
        for wants_twin in [true, false] {
            for at in hive.in_running_order() {
                if pairing.partners[at].is_none() {
                    let is_twin = |other: &usize| first_difference(&hive.stages[at], &ours.stages[*other]).is_none();
                    let free = pairing.unpaired().filter(|other| !wants_twin || is_twin(other));
                    let alike = free.filter_map(|other| Some((pairing.likeness(at, other)?, Reverse(other))));
                    pairing.partners[at] = alike.max().map(|(_, Reverse(other))| other);
                }
            }
        }
        pairing
    }

    fn unpaired(&self) -> impl Iterator<Item = usize> {
        (0..self.ours.stages.len()).filter(|&at| !self.partners.contains(&Some(at)))
    }

    /// The senders that two stages share, and then the operators. None for stages of different kinds.
    fn likeness(&self, theirs: usize, ours: usize) -> Option<(usize, usize)> {
        let (theirs, ours) = (&self.hive.stages[theirs], &self.ours.stages[ours]);
        let is_shared = |from: usize| ours.edges.iter().any(|edge| Some(edge.from) == self.partners[from]);
        let senders = theirs.edges.iter().filter(|edge| is_shared(edge.from)).count();
        let operators = theirs.operators.len() - without(&theirs.operators, &ours.operators).len();
        let is_same_kind = theirs.table == ours.table && (theirs.count == Count::Map) == (ours.count == Count::Map);
        is_same_kind.then_some((senders, operators))
    }

    pub fn departure(&self) -> Option<String> {
        let of_hive = self.hive.in_running_order().into_iter().find_map(|at| self.departure_at(at));
        of_hive
            .or_else(|| self.unpaired().next().map(|at| format!("Hive has no stage like our {}", self.ours.stages[at])))
    }

    fn departure_at(&self, at: usize) -> Option<String> {
        let theirs = &self.hive.stages[at];
        let Some(ours) = self.partners[at].map(|it| &self.ours.stages[it]) else {
            return Some(format!("we have no stage like Hive's {theirs}"));
        };
        let has_edge = |edge: &Edge| {
            ours.edges.iter().any(|it| Some(it.from) == self.partners[edge.from] && it.is_shuffle == edge.is_shuffle)
        };
        let difference = if let Some(difference) = first_difference(theirs, ours) {
            difference
        } else if theirs.count != ours.count {
            format!("we have {ours}")
        } else if theirs.edges.len() != ours.edges.len() || !theirs.edges.iter().all(has_edge) {
            format!("our {ours} has other edges")
        } else {
            return None;
        };
        Some(format!("in Hive's {theirs}, {difference}"))
    }

    pub fn side_by_side(&self) -> String {
        let paired = self.hive.in_running_order().into_iter().map(|at| (Some(at), self.partners[at]));
        let mut text = format!("  {:COLUMN_WIDTH$} hivetune\n", "Hive");
        for (theirs, ours) in paired.chain(self.unpaired().map(|at| (None, Some(at)))) {
            let (left, right) = (column(self.hive, theirs), column(self.ours, ours));
            for row in 0..left.len().max(right.len()) {
                let [this, that] = [&left, &right].map(|it| it.get(row).map_or("", String::as_str));
                let is_alone = |line: &str, other: &[String]| line.starts_with("    ") && !other.contains(&line.into());
                let mark = if is_alone(this, &right) || is_alone(that, &left) { '!' } else { ' ' };
                text += format!("{mark} {this:COLUMN_WIDTH$} {that}").trim_end();
                text.push('\n');
            }
        }
        text
    }
}

fn first_difference(theirs: &Stage, ours: &Stage) -> Option<String> {
    let (lacking, extra) = (without(&theirs.operators, &ours.operators), without(&ours.operators, &theirs.operators));
    match (lacking.first(), extra.first()) {
        (Some(theirs), Some(ours)) => Some(format!("Hive has {theirs} where we have {ours}")),
        (Some(theirs), None) => Some(format!("we lack {theirs}")),
        (None, Some(ours)) => Some(format!("only we have {ours}")),
        (None, None) => None,
    }
}

/// What is left of `these`, in order, when each of `those` has taken one that equals it.
fn without<'a>(these: &'a [Operator], those: &[Operator]) -> Vec<&'a Operator> {
    let mut left: Vec<&Operator> = these.iter().collect();
    for operator in those {
        if let Some(at) = left.iter().position(|it| *it == operator) {
            left.remove(at);
        }
    }
    left
}

fn column(plan: &Plan, stage: Option<usize>) -> Vec<String> {
    let Some(stage) = stage.map(|at| &plan.stages[at]) else { return Vec::new() };
    let senders = stage
        .edges
        .iter()
        .map(|edge| format!("{}{}", plan.stages[edge.from].name, if edge.is_shuffle { "" } else { " (broadcast)" }));
    let senders = senders.collect::<Vec<_>>().join(", ");
    let heading = if senders.is_empty() { stage.to_string() } else { format!("{stage} <- {senders}") };
    std::iter::once(heading).chain(stage.operators.iter().map(|it| format!("    {it}"))).collect()
}
