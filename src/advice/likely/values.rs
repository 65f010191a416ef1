//! How many values a function gives, and between which bounds.

use super::Guess;
use super::shape::Shape;
use crate::catalog::DataType;
use crate::plan::expr::Expr;
use crate::plan::expr::Function::*;

/// The least and the greatest result of a call whose arguments have the shapes `each`.
pub fn range(call: &Expr, each: &[Shape]) -> Option<(f64, f64)> {
    let of = |at: usize| each.get(at).filter(|it| it.ty.is_numeric())?.range;
    let single = |at: usize| of(at).filter(|(low, high)| low == high).map(|(number, _)| number);
    let both = |change: &dyn Fn(f64) -> f64| of(0).map(|(low, high)| (change(low), change(high)));
    let scaled = |(low, high): (f64, f64), factor: f64| (low * factor, high * factor);
    // Without bounds, only `abs` shows that a number is not negative.
    let is_natural = || of(0).is_some_and(|(low, _)| low >= 0.0) || call.call().1[0].call().0 == Abs;
    let is_whole = call.ty().is_integer();
    let (a, b) = match call.call().0 {
        _ if !call.ty().is_numeric() => return None,
        // It stays below 1.
        Rand => (0.0, 1.0 - 1e-12),
        Plus => (of(0)?.0 + of(1)?.0, of(0)?.1 + of(1)?.1),
        Minus => (of(0)?.0 - of(1)?.1, of(0)?.1 - of(1)?.0),
        Times if let Some(factor) = single(1) => scaled(of(0)?, factor),
        Times => scaled(of(1)?, single(0)?),
        Divide => scaled(of(0)?, single(1)?.recip()),
        Floor => both(&f64::floor)?,
        // `rand` as good as never gives 0 itself.
        Ceil if !call.is_deterministic() => both(&|number| (number + 1e-15).ceil())?,
        Ceil => both(&f64::ceil)?,
        Round if each.len() == 1 => both(&f64::round)?,
        Cast if is_whole => both(&f64::trunc)?,
        Cast => of(0)?,
        name @ (Pmod | Mod) => {
            let most = single(1)?.abs() - f64::from(is_whole);
            (if name == Pmod || is_natural() { 0.0 } else { -most }, most)
        }
        BitAnd => (0.0, single(1).filter(|&mask| mask >= 0.0)?),
        _ => return None,
    };
    Some((a.min(b), a.max(b))).filter(|_| (b - a).is_finite())
}

/// The distinct results of a call that lie in `range`.
pub fn count(call: &Expr, each: &[Shape], range: Option<(f64, f64)>) -> Option<Guess> {
    let (name, args) = call.call();
    // A function has at most as many results as its arguments have combinations, and often far fewer.
    let combinations = each.iter().try_fold(Guess::exactly(1.0), |all, it| Some(all.zip(it.distinct?, |a, b| a * b)));
    let is_random = !call.is_deterministic() && args.iter().all(Expr::is_deterministic);
    let combinations = combinations.filter(|_| !is_random);
    let at_most = |most: Guess| Some(combinations.map_or(most, |it| it.zip(most, f64::min)));
    let about = |most: f64| at_most(combinations.map_or(Guess::within(most, 1.5), |_| Guess::exactly(most)));
    let days = each
        .first()
        .and_then(|it| it.range)
        .map(|(low, high)| (high - low) / if each[0].ty == DataType::Date { 1.0 } else { 86_400.0 });
    let is_whole = call.ty().is_integer() || [Floor, Ceil, Round].contains(&name);
    match name {
        _ if *call.ty() == DataType::Boolean => at_most(Guess::exactly(2.0)),
        // A hash is negative as often as not. Other numbers of unknown sign seldom are.
        Mod if let Some((low, high)) = range.filter(|_| is_whole && each[0].range.is_none()) => {
            let (natural, all) = (high + 1.0, high - low + 1.0);
            at_most(Guess::new(natural, if args[0].call().0 == Hash { all } else { natural }, all))
        }
        _ if let Some((low, high)) = range.filter(|_| is_whole) => at_most(Guess::exactly(high - low + 1.0)),
        // Hive divides text as a double, but what is divided so is a whole number as a rule.
        Mod | Pmod if let Some((_, divisor)) = range.filter(|_| each[0].ty.is_text()) => about(divisor.max(1.0)),
        Year => about(days.map_or(10.0, |days| (days / 365.0).ceil().max(1.0))),
        ToDate if let Some(days) = days => about(days.ceil().max(1.0)),
        Quarter | Dayofweek | Month => about(12.0),
        Hour | Day | Weekofyear | Minute | Second | Length | Size => about(50.0),
        Cast | Plus | Minus | Times | Negative | Concat | ConcatWs | Upper | Lower | Trim | Md5 | Hash | Reverse => {
            combinations
        }
        _ => combinations.map(|most| Guess::new(most.low.sqrt(), most.mid.powf(0.8), most.high)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::computed::of_expression;
    use super::super::{Evidence, Flow};
    use super::*;
    use crate::plan::expr::Columns;
    use crate::plan::expr::Function;

    fn call<const N: usize>(name: Function, args: [Expr; N]) -> Expr {
        let ty = match name {
            Rand | Times | Round => DataType::Double,
            Concat | When => DataType::String,
            _ => DataType::BigInt,
        };
        Expr::Call(name, args.into(), ty)
    }

    #[test]
    fn keys_have_a_known_number_of_values_without_statistics() {
        let x = || Expr::Column(Columns::default().add("x", DataType::BigInt));
        let tenfold = || call(Times, [call(Rand, []), Expr::int(10)]);
        let toss = || Expr::test(Less, vec![tenfold(), Expr::int(5)]);
        let cases = [
            (call(Pmod, [x(), Expr::int(3)]), Some(3.0)),
            (call(Mod, [x(), Expr::int(3)]), Some(3.0)),
            (call(Mod, [call(Hash, [x()]), Expr::int(3)]), Some(5.0)),
            (call(Mod, [call(Abs, [call(Hash, [x()])]), Expr::int(3)]), Some(3.0)),
            (call(BitAnd, [x(), Expr::int(7)]), Some(8.0)),
            (call(Floor, [tenfold()]), Some(10.0)),
            (call(Ceil, [tenfold()]), Some(10.0)),
            (call(Round, [tenfold()]), Some(11.0)),
            (tenfold().cast(DataType::Int), Some(10.0)),
            (call(Concat, [Expr::text("salt"), call(Floor, [tenfold()])]), Some(10.0)),
            (call(When, [toss(), Expr::text("a"), toss(), Expr::text("b"), Expr::text("a")]), Some(2.0)),
            (toss(), Some(2.0)),
            (Expr::int(0), Some(1.0)),
            (tenfold(), None),
            (call(Pmod, [x(), x()]), None),
        ];
        let flow = Flow::new(Guess::exactly(1e6), Vec::new(), Guess::exactly(1.0), Evidence::RowCounts);
        for (key, values) in cases {
            assert_eq!(of_expression(&key, &flow).keys().map(|it| it.mid), values, "{key:?}");
        }
    }
}
