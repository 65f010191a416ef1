//! The shell's variables. After a branch that only a run would decide, one holds a value for each way.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use crate::template::Traced;

pub const MOST_CHOICES: usize = 64;

#[derive(Clone, Default)]
pub struct Variable {
    /// The likeliest first.
    pub choices: Vec<Choice>,
    /// Whether it had more than the limit.
    pub is_cut: bool,
}

#[derive(Clone)]
pub struct Choice {
    /// One, unless it is an array.
    pub elements: Rc<[Traced]>,
    pub is_ruled_out: bool,
}

/// What one branch has assigned.
pub type Layer = BTreeMap<String, Variable>;

/// A layer for the script, and one for each branch that is being followed.
pub struct Variables(Vec<Layer>);

impl Default for Variables {
    fn default() -> Self {
        Self(vec![Layer::new()])
    }
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.0.iter().rev().find_map(|layer| layer.get(name))
    }

    pub fn put(&mut self, name: &str, variable: Variable) {
        if let Some(layer) = self.0.last_mut() {
            layer.insert(name.to_owned(), variable);
        }
    }

    pub fn enter(&mut self) {
        self.0.push(Layer::new());
    }

    pub fn leave(&mut self) -> Layer {
        self.0.pop().unwrap_or_default()
    }

    /// Takes over the assignments of branches that exclude each other, and says how much work that was. `may_skip`
    /// is whether a run may also take none that is not ruled out.
    pub fn merge(&mut self, branches: Vec<(Layer, bool)>, may_skip: bool) -> usize {
        let possible = branches.iter().filter(|(_, is_ruled_out)| !is_ruled_out).count() + usize::from(may_skip);
        let mut merged: BTreeMap<String, (Variable, usize)> = BTreeMap::new();
        for (layer, is_ruled_out) in branches {
            for (name, mut variable) in layer {
                variable.choices.iter_mut().for_each(|it| it.is_ruled_out |= is_ruled_out);
                let (all, assigned) = merged.entry(name).or_default();
                all.add(variable);
                *assigned += usize::from(!is_ruled_out);
            }
        }
        let mut work = 0;
        for (name, (mut variable, assigned)) in merged {
            if assigned < possible {
                variable.add(self.get(&name).cloned().unwrap_or_default());
            }
            work += variable.narrow();
            self.put(&name, variable);
        }
        work
    }
}

impl Variable {
    fn add(&mut self, other: Variable) {
        self.choices.extend(other.choices);
        self.is_cut |= other.is_cut;
    }

    /// Keeps the choices that have some text of the file which no likelier one has.
    fn narrow(&mut self) -> usize {
        if self.choices.len() < 2 {
            return 0;
        }
        self.choices.sort_by_key(|it| (it.is_ruled_out, it.vagueness()));
        let (mut seen, mut work, mut is_first) = (HashSet::new(), 0, true);
        self.choices.retain(|choice| {
            let parts = choice.elements.iter().flat_map(Traced::parts).inspect(|_| work += 1);
            let new = parts.filter(|it| it.is_copied() && seen.insert(it.origin)).count();
            std::mem::take(&mut is_first) || new > 0
        });
        self.is_cut |= self.choices.len() > MOST_CHOICES;
        self.choices.truncate(MOST_CHOICES);
        work
    }
}

impl Choice {
    /// Of `dt=$1` and a default, the default says more about the usual run.
    fn vagueness(&self) -> u8 {
        match &self.elements[..] {
            [only] if only.text().is_empty() => 3,
            [only] => only.placeholder().map_or(0, |it| if it.days.is_some() { 1 } else { 2 }),
            _ => 0,
        }
    }
}
