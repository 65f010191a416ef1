//! One row of a plan, and what can be read from it alone.

use std::borrow::Cow;

use super::plan::{Carries, Edge, Vertex};
use super::problems::damaged;
use crate::paste::Problem;

/// A row without its box, quotes or blanks.
pub struct Line<'a> {
    pub number: usize,
    pub indent: usize,
    pub text: Cow<'a, str>,
}

/// `Reducer 2 <- Map 1 (SIMPLE_EDGE), Map 3 (BROADCAST_EDGE)`. None for any other line.
pub fn edges(line: &Line) -> Option<Result<Vec<Edge>, Problem>> {
    let (target, sources) = line.text.split_once(" <-").filter(|(target, _)| Vertex::named(target).is_some())?;
    let edge = |source: &str| {
        let (name, kind) = source.trim_start_matches([',', ' ']).strip_suffix(')')?.split_once(" (")?;
        let (from, to) = (Vertex::named(name)?.name, target.to_owned());
        Some(match carried(kind) {
            Carries::Member => Edge { from: to, to: from, carries: Carries::Member },
            carries => Edge { from, to, carries },
        })
    };
    let all: Option<Vec<Edge>> = sources.split_inclusive(')').map(edge).collect();
    Some(all.filter(|all| !all.is_empty()).ok_or_else(|| damaged(line.number, "this list of edges is not whole")))
}

/// `SIMPLE_EDGE` on Tez, or `GROUP, 20` on Spark.
pub fn carried(kind: &str) -> Carries {
    match kind {
        "CONTAINS" => Carries::Member,
        "BROADCAST_EDGE" | "CUSTOM_EDGE" => Carries::Aside,
        _ => Carries::Shuffle {
            is_sorted: !["CUSTOM_SIMPLE_EDGE", "XPROD_EDGE"].contains(&kind),
            is_one_to_one: kind == "ONE_TO_ONE_EDGE",
            reducers: kind.rsplit_once(", ").and_then(|(_, count)| count.parse().ok()),
        },
    }
}

/// The whole number after `label`.
pub fn figure(text: &str, label: &str) -> Option<i64> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.parse().ok()
}

/// `Stage-3` at the start of a text.
pub fn stage_name(text: &str) -> Option<&str> {
    let digits = text.strip_prefix("Stage-")?.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| &text[.."Stage-".len() + digits])
}

/// Whether it names an operator as the short style does.
pub fn is_operator(line: &Line) -> bool {
    operator(&line.text).is_some()
}

/// The name and the id in `<-Select Operator [SEL_9] (rows=100 width=193)`.
pub fn operator(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start_matches("<-").split_once(" [")?;
    let (id, _) = rest.split_once(']')?;
    let (kind, number) = id.rsplit_once('_')?;
    let is_id = kind.bytes().all(|it| it.is_ascii_uppercase() || it == b'_') && number.parse::<u32>().is_ok();
    // Spark's sink of a hash table has no name, and its first label stands in for one.
    let is_name = name == "keys:" || name.bytes().all(|it| it.is_ascii_alphabetic() || b" _-".contains(&it));
    (is_id && is_name).then_some((name, id))
}
