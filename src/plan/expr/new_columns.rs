//! Makes columns, each with a key of its own.

use super::Expr;
use super::column::Column;
use super::udaf::{AggregateCall, Udaf};
use crate::catalog::DataType;
use crate::estimate::ColumnKey;

/// Gives out the keys of one plan's columns.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    next: ColumnKey,
}

impl Columns {
    pub fn add(&mut self, name: &str, ty: DataType) -> Column {
        self.next += 1;
        Column { key: self.next, name: name.into(), ty, is_virtual: false }
    }

    /// A column to hold `expr`, named after the columns in it.
    pub fn define(&mut self, expr: Expr) -> (Column, Expr) {
        let name = expr.columns().next().map_or("a constant", |column| &column.name).to_owned();
        (self.add(&name, expr.ty().clone()), expr)
    }

    pub fn call(&mut self, function: Udaf, args: Vec<Expr>) -> (Column, AggregateCall) {
        let call = AggregateCall::new(function, args);
        (self.add(function.name(), call.result_type()), call)
    }

    pub fn count(&self) -> usize {
        self.next as usize
    }
}
