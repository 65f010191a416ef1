//! Hive's built-in aggregate and window functions.

use super::expr::Expr;
use super::functions::WIDE_DECIMAL;
use crate::catalog::DataType::{self, *};

pub const VARIANCES: [&str; 7] = ["variance", "var_pop", "var_samp", "std", "stddev", "stddev_pop", "stddev_samp"];
const OTHER_AGGREGATES: [&str; 14] = [
    "count",
    "sum",
    "avg",
    "min",
    "max",
    "collect_list",
    "collect_set",
    "corr",
    "covar_pop",
    "covar_samp",
    "percentile",
    "percentile_approx",
    "percentile_cont",
    "percentile_disc",
];
const WINDOW_ONLY: [&str; 10] = [
    "row_number",
    "rank",
    "dense_rank",
    "ntile",
    "percent_rank",
    "cume_dist",
    "lead",
    "lag",
    "first_value",
    "last_value",
];

#[derive(Clone, Debug, PartialEq)]
pub struct AggregateCall {
    /// `udf` for a function that we do not know.
    pub name: &'static str,
    pub args: Vec<Expr>,
    pub distinct: bool,
}

/// Our name for an aggregate, or with `is_window` for any function that takes OVER.
pub fn resolve(name: &str, is_window: bool) -> Option<&'static str> {
    let window_only = if is_window { WINDOW_ONLY.as_slice() } else { &[] };
    VARIANCES.iter().chain(&OTHER_AGGREGATES).chain(window_only).find(|known| **known == name).copied()
}

impl AggregateCall {
    pub fn new(name: &'static str, args: Vec<Expr>) -> Self {
        Self { name, args, distinct: false }
    }

    pub fn result_type(&self) -> DataType {
        let input = self.args.first().map_or(&Void, Expr::ty);
        match (self.name, input) {
            ("udf", _) => Unknown,
            ("count", _) => BigInt,
            ("compute_bit_vector", _) => Binary,
            // A record of the figures and a sketch, which Hive takes to be about this large.
            ("compute_stats", _) => {
                Struct([BigInt, BigInt, BigInt, String, Binary].map(|ty| (std::string::String::new(), ty)).into())
            }
            ("row_number" | "rank" | "dense_rank" | "ntile", _) => Int,
            ("min" | "max" | "lead" | "lag" | "first_value" | "last_value", _) => input.clone(),
            ("sum" | "avg", Decimal(..)) => WIDE_DECIMAL,
            ("sum", _) if input.is_integer() => BigInt,
            ("collect_list" | "collect_set", _) => DataType::array(input.clone()),
            ("percentile" | "percentile_approx", _) if matches!(self.args.get(1).map(Expr::ty), Some(Array(_))) => {
                DataType::array(Double)
            }
            _ => Double,
        }
    }

    /// The type of what a mapper sends for each group.
    pub fn partial_type(&self) -> DataType {
        let record =
            |types: &[DataType]| Struct(types.iter().map(|ty| (std::string::String::new(), ty.clone())).collect());
        match self.name {
            "avg" => record(&[BigInt, self.result_type(), self.args.first().map_or(Void, |arg| arg.ty().clone())]),
            "covar_pop" | "covar_samp" => record(&[BigInt, Double, Double, Double]),
            "corr" => record(&[BigInt, Double, Double, Double, Double, Double]),
            "percentile" => record(&[DataType::map(BigInt, BigInt), DataType::array(Double)]),
            "percentile_approx" => DataType::array(Double),
            name if VARIANCES.contains(&name) => record(&[BigInt, Double, Double]),
            _ => self.result_type(),
        }
    }

    /// What Hive allows for this function's state in an entry of a mapper's hash table.
    pub fn state_bytes(&self) -> i64 {
        match (self.name, self.result_type()) {
            ("count" | "min" | "max", _) => 8,
            ("sum", Decimal(..)) => -1,
            ("sum", _) => 12,
            ("avg", _) => 16,
            (name, _) if VARIANCES.contains(&name) => 24,
            ("covar_pop" | "covar_samp", _) => 32,
            ("corr", _) => 48,
            _ => 256,
        }
    }
}
