//! Which of Hive's two ways a statement takes.

use crate::settings::Tuning;

/// Calcite, the cost-based optimizer, rewrites most statements. One that uses DISTRIBUTE BY or the like gets only
/// Hive's older, weaker rules.
#[derive(Clone, Copy)]
pub struct Optimizer<'a> {
    pub tuning: &'a Tuning,
    pub is_cost_based: bool,
    pub has_joins: bool,
    pub is_merge: bool,
    /// Whether Calcite puts the joins in order, for which it needs column statistics.
    pub orders_joins: bool,
}

/// The way that a materialized CTE takes, whatever the settings that it is planned under.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    is_cost_based: bool,
    has_joins: bool,
    pub orders_joins: bool,
}

impl Optimizer<'_> {
    pub fn route(self) -> Route {
        Route { is_cost_based: self.is_cost_based, has_joins: self.has_joins, orders_joins: self.orders_joins }
    }

    pub fn on(self, Route { is_cost_based, has_joins, orders_joins }: Route) -> Self {
        Self { tuning: self.tuning, is_cost_based, has_joins, is_merge: false, orders_joins }
    }

    /// For the rules that Hive applies to its own operators, also after Calcite.
    pub fn without_calcite(self) -> Self {
        Self { is_cost_based: false, orders_joins: false, ..self }
    }
}
