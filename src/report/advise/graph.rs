//! Lays a plan's stages out as a picture: the last one at the bottom, and each other just above the first that needs it.

use std::collections::HashMap;

use super::{Counts, StageView, trial};
use crate::advice::Fit;
use crate::base::number::{counted, grouped, size};
use crate::report::shared::{count_or_unknown, or_unknown};

/// Of a stage's box, in pixels.
pub const WIDTH: usize = 270;
pub const HEIGHT: usize = 80;
const STEP: (usize, usize) = (WIDTH + 24, HEIGHT + 52);
const MARGIN: usize = 2;
const LONGEST_TEXT: usize = 38;
const THICKEST: f64 = 16.0;

pub struct Graph {
    pub width: usize,
    pub height: usize,
    pub boxes: Vec<StageBox>,
    pub edges: Vec<Edge>,
}

pub struct StageBox {
    pub x: usize,
    pub y: usize,
    /// A class of the style sheet.
    pub tone: &'static str,
    pub name: String,
    pub count: String,
    pub work: String,
    pub sizes: String,
    pub fit: String,
    pub tooltip: String,
}

pub struct Edge {
    pub path: String,
    pub class: &'static str,
    pub width: f64,
    pub label: String,
    pub label_at: (usize, usize),
    pub tooltip: String,
}

impl Graph {
    pub fn of(stages: &[StageView]) -> Self {
        let positions: HashMap<&str, usize> = stages.iter().zip(0..).map(|(it, at)| (it.name.as_str(), at)).collect();
        let named =
            |names: &[String]| Vec::from_iter(names.iter().filter_map(|it| positions.get(it.as_str()).copied()));
        let inputs: Vec<Vec<usize>> = stages.iter().map(|it| named(&it.inputs)).collect();
        let places = places(&inputs);
        let boxes: Vec<StageBox> =
            stages.iter().zip(places).map(|(stage, place)| StageBox::new(stage, place)).collect();
        let most = stages.iter().flat_map(|it| it.input_bytes.values()).max().map_or(1.0, |&it| it.max(1) as f64);
        let mut edges = Vec::new();
        for ((stage, to), inputs) in stages.iter().zip(&boxes).zip(&inputs) {
            for (order, from) in inputs.iter().map(|&at| &boxes[at]).enumerate() {
                let bytes = stage.input_bytes.get(&from.name).copied();
                edges.push(Edge {
                    class: if stage.map_joins.contains(&from.name) { "held" } else { "" },
                    // By the root, so that a thousandth is still to be seen.
                    width: 1.5 + THICKEST * (bytes.unwrap_or(0) as f64 / most).sqrt(),
                    label: bytes.map(size).unwrap_or_default(),
                    tooltip: format!("{} to {}: {}", from.name, to.name, or_unknown(bytes, size)),
                    ..Edge::between(from, to, WIDTH * (order + 1) / (inputs.len() + 1))
                });
            }
            edges.extend(named(&stage.pruned_by).into_iter().map(|at| Edge::between(&boxes[at], to, WIDTH / 2)));
        }
        let extent = |end: fn(&StageBox) -> usize| boxes.iter().map(end).max().unwrap_or(0) + MARGIN;
        Self { width: extent(|it| it.x + WIDTH), height: extent(|it| it.y + HEIGHT), boxes, edges }
    }
}

/// The column and the row of each stage. A long chain of joins keeps to one column, with its tables beside it.
fn places(inputs: &[Vec<usize>]) -> Vec<(usize, usize)> {
    // From the last stages on, each comes after all that read it.
    let mut readers = vec![0; inputs.len()];
    inputs.iter().flatten().for_each(|&input| readers[input] += 1);
    let mut ready: Vec<usize> = (0..inputs.len()).rev().filter(|&at| readers[at] == 0).collect();
    let (mut places, mut free) = (vec![(0, 0); inputs.len()], vec![0; inputs.len()]);
    while let Some(at) = ready.pop() {
        let (wanted, depth) = places[at];
        let column = free[depth].max(wanted);
        (places[at].0, free[depth]) = (column, column + 1);
        let mut own = inputs[at].clone();
        own.sort_by_key(|&input| inputs[input].is_empty());
        for input in own.into_iter().rev() {
            places[input] = (column, places[input].1.max(depth + 1));
            readers[input] -= 1;
            ready.extend((readers[input] == 0).then_some(input));
        }
    }
    let deepest = places.iter().map(|it| it.1).max().unwrap_or(0);
    places.into_iter().map(|(column, depth)| (column, deepest - depth)).collect()
}

impl Edge {
    /// One that prunes partitions. It arrives `along` the top of the box.
    fn between(from: &StageBox, to: &StageBox, along: usize) -> Self {
        let ((x, y), (end_x, end_y)) = ((from.x + WIDTH / 2, from.y + HEIGHT), (to.x + along, to.y));
        let bend = (STEP.1 - HEIGHT) * 2 / 3;
        Self {
            path: format!("M{x} {y}C{x} {} {end_x} {} {end_x} {end_y}", y + bend, end_y.saturating_sub(bend)),
            class: "pruning",
            width: 1.5,
            label: String::new(),
            label_at: (x + 14, y + 16),
            tooltip: format!("{} tells {} which partitions to read", from.name, to.name),
        }
    }
}

impl StageBox {
    fn new(stage: &StageView, (column, row): (usize, usize)) -> Self {
        let (now, advised) = (stage.reducers.as_ref(), stage.advised.as_ref());
        let change = |show: &dyn Fn(Option<&Counts>) -> String| match [now, advised].map(show) {
            [now, advised] if now == advised => now,
            [now, advised] => format!("{now} → {advised}"),
        };
        let mark = if stage.approximate { "~" } else { "" };
        let start = |counts: Option<&Counts>| match counts.map(|it| (it.start, it.likely_to_run)) {
            None => "none".to_owned(),
            Some((Some(start), Some(left))) if left < start => format!("{mark}{} of {}", grouped(left), grouped(start)),
            Some((start, _)) => format!("{mark}{}", count_or_unknown(start)),
        };
        let fit =
            |it: Option<&Counts>| it.map_or("no stage", |it| it.fit.map_or("not judged", trial::verdict)).to_owned();
        let believed = format!("believed {}", or_unknown(stage.believed_bytes, size));
        let (count, sizes, fit) = match now.or(advised) {
            Some(_) => {
                let likely = or_unknown(stage.likely_bytes.map(|it| it.mid), size);
                (change(&start), format!("{believed}, likely {likely}"), change(&fit))
            }
            None => {
                let mappers = stage.mappers.map(|it| format!("about {}", counted(it.mid, "mapper")));
                (String::new(), believed, mappers.unwrap_or_default())
            }
        };
        let tone = match now.and_then(|it| it.fit) {
            Some(Fit::Fine) => "sound",
            Some(Fit::TooMany) => "warning",
            Some(Fit::TooFew | Fit::Skewed) => "error",
            None => "fine",
        };
        let work = match stage.work.char_indices().nth(LONGEST_TEXT) {
            Some((end, _)) => format!("{}…", &stage.work[..end]),
            None => stage.work.clone(),
        };
        let (x, y) = (MARGIN + column * STEP.0, MARGIN + row * STEP.1);
        let tooltip = format!("{}\n{}", stage.work, stage.explanation);
        Self { x, y, tone, name: stage.name.clone(), count, work, sizes, fit, tooltip }
    }
}
