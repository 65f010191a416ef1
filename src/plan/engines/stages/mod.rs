//! Cuts the operators into stages at each reduce sink, and counts each stage's reducers.

mod count;
mod cut;
mod doubts;
mod naming;
mod split;
mod stage;

pub use stage::{HashTable, Operator, Reduce, Stage, TableInput, Work};

use crate::base::Engine;
use crate::plan::Read;
use crate::plan::operators::Graph;
use crate::plan::pass::Given;

pub fn cut(graph: &Graph, reads: &[Read], given: Given) -> Vec<Stage> {
    let mut vertices = cut::cut(graph, reads, given);
    if given.tuning.engine == Engine::Spark {
        split::repeat_reducers(&mut vertices);
    }
    let mut stages = naming::into_stages(vertices, given.tuning.engine);
    doubts::pass_on(&mut stages);
    stages
}
