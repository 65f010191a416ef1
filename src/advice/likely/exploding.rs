//! The rows that come out of a table function.

use super::computed::of_expression;
use super::shape::{Shape, UNKNOWN_ENTRIES};
use super::{Flow, Guess, selectivity};
use crate::plan::descriptors::Explode;
use crate::plan::expr::{Expr, Function};

/// The bytes of a piece of text that was split, with its separator. An arbitrary guess.
const PIECE: Guess = Guess::new(2.0, 6.0, 40.0);
/// Many arrays may be empty or NULL.
const FEWEST_ENTRIES: f64 = 0.3;

pub fn explode(explode: &Explode, flow: &mut Flow) {
    let mut outputs: Vec<_> = explode.outputs.iter().map(|column| (column.key, Shape::of_type(&column.ty))).collect();
    let entries = match explode.args.first().map(Expr::call) {
        Some((Function::Array, items)) => Guess::exactly(items.len() as f64),
        Some((Function::Split, [text, _])) => {
            let text = of_expression(text, flow);
            if let Some((_, piece)) = outputs.last_mut() {
                piece.bytes = PIECE.zip(text.bytes, f64::min);
            }
            let pieces = |bytes: f64, piece: f64| (bytes / piece).max(1.0) * text.present;
            let bytes = text.bytes;
            Guess::new(pieces(bytes.low, PIECE.high), pieces(bytes.mid, PIECE.mid), pieces(bytes.high, PIECE.low))
        }
        _ => Guess { low: FEWEST_ENTRIES, ..UNKNOWN_ENTRIES },
    };
    flow.rows = flow.rows * entries;
    flow.repeat_rows();
    flow.columns.extend(outputs);
    selectivity::apply(&Expr::joined(Function::And, explode.filter.clone()), flow);
}
