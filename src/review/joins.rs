//! Joins that will not fit, that multiply rows, or that match the wrong ones.

use super::comment::Comment;
use super::reviewed::Reviewed;
use crate::advice;
use crate::base::number::counted;
use crate::base::{Purpose, Span};
use crate::lint::Rule;
use crate::plan::outline::UnlikeKeys;
use crate::plan::{JoinInput, JoinSummary};
use crate::settings::{key, memory};

/// A join to a total, to a few thresholds or to the days of a month is how such things are written.
const FEW_ROWS: i64 = 50;
/// Fewer pairs than this take seconds. An arbitrary bound.
const MANY_PAIRS: i64 = 10_000_000;

pub fn comments(it: &Reviewed) -> Vec<Comment> {
    let too_large = advice::hash_tables_too_large(&it.case).into_iter().map(|(join, why)| {
        let is_cure = |key: &str| {
            [key::MAP_JOINS, key::MAP_JOIN_BYTES, memory::TEZ_TASK.size, memory::TEZ_TASK.options].contains(&key)
        };
        let remedy = match it.set_lines(is_cure) {
            Some(lines) => format!("This mends it: {lines}"),
            None => format!("Give the tasks more memory, or SET {}=false.", key::MAP_JOINS),
        };
        Comment::warning(Rule::MapJoinTooLarge, place(it, join), format!("{why} {remedy}"))
    });
    let crossed = it.case.forecast.joins.iter().filter_map(|join| cross_join(it, join));
    too_large.chain(crossed).chain(it.prepared.outline.unlike_keys.iter().map(unlike_keys)).collect()
}

fn place(it: &Reviewed, join: &JoinSummary) -> Option<Span> {
    let reads: Vec<usize> = join.inputs.iter().flat_map(|input| input.reads.iter().copied()).collect();
    it.prepared.outline.clause(Purpose::Join, &reads, &[])
}

fn cross_join(it: &Reviewed, join: &JoinSummary) -> Option<Comment> {
    let rows = |input: &JoinInput| {
        it.case.forecast.flows.of(input.shuffle).map(|likely| likely.records.round() as i64).or(input.believed_rows)
    };
    let sides = join.inputs.iter().filter(|_| join.is_cross).filter_map(|input| Some((input, rows(input)?)));
    let sides: Vec<_> = sides.filter(|(_, rows)| *rows > FEW_ROWS).collect();
    let pairs = sides.iter().fold(1, |pairs: i64, (_, rows)| pairs.saturating_mul(*rows));
    let [first, others @ ..] = &sides[..] else { return None };
    let describe = |(input, rows): &(&JoinInput, i64)| {
        format!("about {} of {}", counted(*rows, "row"), it.case.forecast.tables_of([*input], 2))
    };
    let message = format!(
        "this join has no equality to join on, so each of {} meets each of {}. Add a condition such as a.key = b.key \
         that no OR stands above.",
        describe(first),
        describe(others.first()?)
    );
    (pairs >= MANY_PAIRS).then(|| Comment::warning(Rule::CrossJoin, place(it, join), message))
}

fn unlike_keys(UnlikeKeys { span, sides: [(left, left_type), (right, right_type)] }: &UnlikeKeys) -> Comment {
    let harm = match left_type.is_text() || right_type.is_text() {
        true => {
            "Keys of 16 digits or more may then match the wrong rows, and all text that is no number goes to one reducer"
        }
        false => "Keys of 16 digits or more may then match the wrong rows",
    };
    let message = format!(
        "{left} is {left_type} and {right} is {right_type}, so Hive joins them as doubles. {harm}. Cast one side to the \
         other's type."
    );
    Comment::warning(Rule::UnlikeJoinKeys, Some(*span), message)
}
