//! The columns that a join makes equal (`HiveRelMdPredicates.JoinConditionBasedPredicateInference`).

use super::Join;
use crate::plan::expr::{Column, Expr, Function};

/// Each further column of a term multiplies its forms.
const MOST_FORMS: usize = 64;

/// Sets of columns that have the same value.
pub struct Equals(Vec<Vec<Column>>);

impl Equals {
    pub fn of(join: &Join) -> Self {
        let mut sets: Vec<Vec<Column>> = Vec::new();
        for pair in join.condition.conjuncts().filter_map(equated) {
            let mut set: Vec<Column> =
                sets.extract_if(.., |set| pair.iter().any(|it| set.contains(it))).flatten().collect();
            for column in pair {
                if !set.contains(column) {
                    set.push(column.clone());
                }
            }
            sets.push(set);
        }
        Self(sets)
    }

    pub fn has(&self, column: &Column) -> bool {
        self.0.iter().any(|set| set.contains(column))
    }

    pub fn has_three(&self) -> bool {
        self.0.iter().any(|set| set.len() > 2)
    }

    /// The term with each choice of equal columns that are wanted.
    pub fn forms(&self, term: &Expr, is_wanted: &dyn Fn(&Column) -> bool) -> Vec<Expr> {
        let mut columns: Vec<&Column> = term.columns().collect();
        columns.sort_by_key(|it| it.key);
        columns.dedup();
        let mut choices: Vec<Vec<(Column, Expr)>> = vec![Vec::new()];
        for column in columns {
            let set =
                self.0.iter().find(|set| set.contains(column)).map_or(std::slice::from_ref(column), Vec::as_slice);
            let extended = choices.iter().flat_map(|chosen| {
                set.iter()
                    .filter(|it| is_wanted(it))
                    .map(move |it| [&chosen[..], &[(column.clone(), it.into())]].concat())
            });
            choices = extended.take(MOST_FORMS).collect();
        }
        let form = |chosen: &Vec<(Column, Expr)>| {
            let mut form = term.clone();
            form.inline(chosen);
            form
        };
        choices.iter().map(form).collect()
    }
}

/// The two columns of `a = b`.
pub fn equated(term: &Expr) -> Option<[&Column; 2]> {
    if let (Function::Equal, [Expr::Column(a), Expr::Column(b)]) = term.call() { Some([a, b]) } else { None }
}
