//! One SELECT, as its expressions see it.

use super::failure::Binding;
use super::scope::Scope;
use crate::base::hashed::Map;
use crate::base::{Purpose, Span};
use crate::hql::ast;
use crate::plan::descriptors::Window;
use crate::plan::expr::{AggregateCall, Column, Expr};

/// What the expressions of one SELECT can see, and the calls found in them so far.
pub struct Block<'a> {
    pub scope: &'a Scope,
    /// The select list, where a clause may use its aliases.
    pub aliases: Vec<(String, Expr)>,
    /// Whether an alias hides a column of the same name.
    pub aliases_first: bool,
    pub named_windows: &'a [(String, ast::Window)],
    /// The places of the subqueries that a condition cannot hold without.
    pub required: Vec<Span>,
    /// Whether it is a WHERE or an ON clause.
    pub is_filter: bool,
    /// None in a clause that allows no aggregates or windows.
    pub found: Option<Found>,
}

#[derive(Default)]
pub struct Found {
    pub aggregates: Vec<(Column, AggregateCall)>,
    /// The same, for finding a call that is repeated.
    pub results: Map<AggregateCall, Column>,
    pub windows: Vec<Window>,
    pub grouping_id: Option<Column>,
    /// The group keys, which tell an unknown aggregate from an unknown scalar function.
    pub keys: Option<Vec<Expr>>,
    /// The calls that need a shuffle: its purpose, the call's place and the keys.
    pub shuffling: Vec<(Purpose, Span, Vec<Expr>)>,
}

impl<'a> Block<'a> {
    pub fn plain(scope: &'a Scope) -> Self {
        Self {
            scope,
            aliases: Default::default(),
            aliases_first: false,
            named_windows: &[],
            required: Default::default(),
            is_filter: false,
            found: None,
        }
    }

    pub(super) fn name(&self, name: &str, span: Span) -> Binding<Expr> {
        let alias = self.aliases.iter().find(|(alias, _)| alias == name).map(|(_, expr)| expr.clone());
        let grouping_id =
            self.found.as_ref().and_then(|found| found.grouping_id.as_ref()).filter(|_| name == "grouping__id");
        if let Some(key) = self.grouping_key(name).filter(|_| alias.is_none() || !self.aliases_first) {
            return Ok(key.clone());
        }
        match (alias, grouping_id) {
            (Some(expr), _) if self.aliases_first || self.scope.find(None, name, span)?.is_none() => Ok(expr),
            (_, Some(column)) => Ok(column.into()),
            _ => Ok(self.scope.require(None, name, span)?.into()),
        }
    }

    /// After GROUP BY, a bare name need only be unique among the keys (`SemanticAnalyzer.addAlternateGByKeyMappings`).
    fn grouping_key(&self, name: &str) -> Option<&Expr> {
        let has_name = |key: &&Expr| self.scope.named(name).any(|it| key.column() == Some(&it.column));
        let mut keys = self.found.as_ref()?.keys.iter().flatten().filter(has_name);
        keys.next().filter(|_| keys.next().is_none())
    }
}
