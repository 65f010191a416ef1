//! The reasons for which a pasted plan is refused.

use crate::paste::Problem;

/// Of stages, and of vertices.
pub const MOST_PARTS: usize = 2000;
pub const MOST_EDGES: usize = 20_000;

pub fn cut_off(line: usize, place: &str) -> Problem {
    Problem::new(line, format!("this plan is cut off {place}; paste all that EXPLAIN prints"))
}

pub fn damaged(line: usize, fault: &str) -> Problem {
    Problem::new(
        line,
        format!("this plan is cut off or damaged: {fault}; paste all that EXPLAIN prints, with no line wrapped"),
    )
}

pub fn too_large(line: usize) -> Problem {
    Problem::new(
        line,
        format!("this plan has more than {MOST_PARTS} stages or vertices, or {MOST_EDGES} edges, which is the limit"),
    )
}
