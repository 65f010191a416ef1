//! Hive's built-in aggregate and window functions.

use strum::{EnumString, IntoStaticStr};

use super::Expr;
use super::types::WIDE_DECIMAL;
use crate::catalog::DataType::{self, *};

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Udaf {
    Count, Sum, Avg, Min, Max, CollectList, CollectSet, Corr, CovarPop, CovarSamp,
    Percentile, PercentileApprox, PercentileCont, PercentileDisc,
    Variance, VarPop, VarSamp, Std, Stddev, StddevPop, StddevSamp,
    RowNumber, Rank, DenseRank, Ntile, PercentRank, CumeDist, Lead, Lag, FirstValue, LastValue,
    /// These two gather column statistics after a write.
    ComputeStats, ComputeBitVector,
    BloomFilter,
    /// One that Hive does not ship, with its name as the first argument.
    #[strum(to_string = "udf")] Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AggregateCall {
    pub function: Udaf,
    pub args: Vec<Expr>,
    pub distinct: bool,
}

impl Udaf {
    /// An aggregate, or with `is_window` any function that takes OVER.
    pub fn named(name: &str, is_window: bool) -> Option<Self> {
        use Udaf::*;
        name.parse().ok().filter(|function| match function {
            RowNumber | Rank | DenseRank | Ntile | PercentRank | CumeDist => is_window,
            Lead | Lag | FirstValue | LastValue => is_window,
            ComputeStats | ComputeBitVector | Udaf::Unknown => false,
            _ => true,
        })
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_variance(self) -> bool {
        use Udaf::*;
        matches!(self, Variance | VarPop | VarSamp | Std | Stddev | StddevPop | StddevSamp)
    }
}

impl AggregateCall {
    pub fn new(function: Udaf, args: Vec<Expr>) -> Self {
        Self { function, args, distinct: false }
    }

    pub fn result_type(&self) -> DataType {
        let input = self.args.first().map_or(&Void, Expr::ty);
        match (self.function, input) {
            (Udaf::Unknown, _) => Unknown,
            (Udaf::Count, _) => BigInt,
            (Udaf::ComputeBitVector | Udaf::BloomFilter, _) => Binary,
            (Udaf::ComputeStats, _) => gathered(input, false),
            (Udaf::RowNumber | Udaf::Rank | Udaf::DenseRank | Udaf::Ntile, _) => Int,
            (Udaf::Min | Udaf::Max | Udaf::Lead | Udaf::Lag | Udaf::FirstValue | Udaf::LastValue, _) => input.clone(),
            (Udaf::Sum | Udaf::Avg, Decimal(..)) => WIDE_DECIMAL,
            (Udaf::Sum, _) if input.is_integer() => BigInt,
            (Udaf::CollectList | Udaf::CollectSet, _) => DataType::array(input.clone()),
            (Udaf::Percentile | Udaf::PercentileApprox, _)
                if matches!(self.args.get(1).map(Expr::ty), Some(Array(_))) =>
            {
                DataType::array(Double)
            }
            _ => Double,
        }
    }

    /// The type of what a mapper sends for each group.
    pub fn partial_type(&self) -> DataType {
        match self.function {
            Udaf::ComputeStats => gathered(self.args[0].ty(), true),
            Udaf::Avg => record(&[BigInt, self.result_type(), self.args.first().map_or(Void, |arg| arg.ty().clone())]),
            Udaf::CovarPop | Udaf::CovarSamp => record(&[BigInt, Double, Double, Double]),
            Udaf::Corr => record(&[BigInt, Double, Double, Double, Double, Double]),
            Udaf::Percentile => record(&[DataType::map(BigInt, BigInt), DataType::array(Double)]),
            Udaf::PercentileApprox => DataType::array(Double),
            function if function.is_variance() => record(&[BigInt, Double, Double]),
            _ => self.result_type(),
        }
    }

    /// What Hive allows for this function's state in an entry of a mapper's hash table.
    pub fn state_bytes(&self) -> i64 {
        match (self.function, self.result_type()) {
            (Udaf::Count | Udaf::Min | Udaf::Max, _) => 8,
            (Udaf::Sum, Decimal(..)) => -1,
            (Udaf::Sum, _) => 12,
            (Udaf::Avg, _) => 16,
            (function, _) if function.is_variance() => 24,
            (Udaf::CovarPop | Udaf::CovarSamp, _) => 32,
            (Udaf::Corr, _) => 48,
            _ => 256,
        }
    }
}

fn record(types: &[DataType]) -> DataType {
    Struct(types.iter().map(|ty| (std::string::String::new(), ty.clone())).collect())
}

/// What `compute_stats` gives for a column: the name of its type, some figures, and for most types a sketch.
fn gathered(column: &DataType, is_partial: bool) -> DataType {
    let bound = if matches!(column, Decimal(..) | Date) { column.clone() } else { BigInt };
    match (column, is_partial) {
        (Boolean, _) | (Binary, false) => record(&[String, BigInt, BigInt, BigInt]),
        (Binary, true) => record(&[String, BigInt, BigInt, BigInt, BigInt]),
        (_, true) if !column.is_text() => record(&[String, bound.clone(), bound, BigInt, Binary]),
        _ => record(&[String, bound.clone(), bound, BigInt, BigInt, Binary]),
    }
}
