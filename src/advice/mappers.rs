//! How many map tasks read a table. Stripes, block locations and free slots are unknown to us, so it is a range.

use serde::Serialize;

use crate::base::Engine;
use crate::catalog::{FileFormat, Part, Selection};
use crate::settings::{Settings, key};

pub const LEAST_GROUP: &str = "tez.grouping.min-size";
pub const LARGEST_GROUP: &str = "tez.grouping.max-size";
pub const WAVES: &str = "tez.grouping.split-waves";
pub const FIXED_GROUPS: &str = "tez.grouping.split-count";
pub const INPUT_FORMAT: &str = "hive.input.format";
/// HDFS's usual block, and ORC's usual stripe.
const BLOCK: f64 = (128 << 20) as f64;
pub const STRIPE: f64 = (64 << 20) as f64;
/// An arbitrary guess at a queue, for the middle of the range.
const USUAL_SLOTS: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mappers {
    pub low: i64,
    pub mid: i64,
    pub high: i64,
    #[serde(skip)]
    pub bytes: i64,
    #[serde(skip)]
    pub files: i64,
    #[serde(skip)]
    pub(crate) format: FileFormat,
}

/// None if the size of the files is unknown.
pub fn of(selection: &Selection, settings: &Settings, engine: Engine, slots: Option<i32>) -> Option<Mappers> {
    let size =
        |part: &Part| part.file_bytes().filter(|&bytes| bytes > 0).or_else(|| part.foreign.as_ref()?.bytes.positive());
    let count = |part: &Part| part.listing().map(|it| it.files).or(part.stats.files.positive()).unwrap_or(1);
    let total = selection.parts_read().iter().filter_map(size).reduce(i64::saturating_add)?;
    let counted =
        selection.parts_read().iter().filter(|part| size(part).is_some()).map(count).fold(0, i64::saturating_add);
    let gzipped = selection.table.gzipped_files();
    let (bytes, files) = (total as f64, gzipped.unwrap_or(counted).max(1) as f64);
    let setting = |key: &str| settings.value::<i64>(key).unwrap_or(i64::MAX).max(1) as f64;
    let largest_split = setting(key::MAX_SPLIT_BYTES);
    let splits = |each: f64| files * (bytes / files / each).ceil();

    let (mut low, mut mid, mut high) = match engine {
        Engine::Tez => {
            // Tez aims at some waves of the free slots, with each group between its two sizes.
            let waves = settings.value::<f32>(WAVES).map_or(1.7, f64::from);
            let (least, most) = (setting(LEAST_GROUP), setting(LARGEST_GROUP));
            let fixed = settings.value::<i32>(FIXED_GROUPS).filter(|&it| it > 0).map(f64::from);
            let grouped = |slots: f64| fixed.unwrap_or((slots * waves).min(bytes / least).max(bytes / most).ceil());
            let queue = |otherwise: i32| f64::from(slots.unwrap_or(otherwise));
            (
                grouped(queue(0) / 4.0).min(splits(2.0 * BLOCK)),
                grouped(queue(USUAL_SLOTS)).min(splits(BLOCK.min(largest_split))),
                most_groups(grouped(queue(i32::MAX)), splits(STRIPE.min(largest_split))),
            )
        }
        _ if settings.value::<String>(INPUT_FORMAT).is_some_and(|class| !class.contains("Combine")) => {
            (splits(2.0 * BLOCK), splits(BLOCK.min(largest_split)), splits(STRIPE.min(largest_split)))
        }
        _ => {
            // What is left over on each node is a split of its own, unless it is below a minimum.
            let whole = (bytes / largest_split).ceil();
            let minimum = ["", ".per.node", ".per.rack"]
                .map(|it| setting(&format!("mapreduce.input.fileinputformat.split.minsize{it}")));
            let leftovers = (whole + f64::from(USUAL_SLOTS))
                .min(bytes / minimum.into_iter().fold(1.0, f64::max))
                .min(splits(BLOCK));
            ((bytes / (largest_split + BLOCK)).ceil(), whole, leftovers.ceil().max(whole))
        }
    };
    // Gzip cannot be split, and the metastore seldom says whether text is gzipped.
    if selection.table.format() == FileFormat::Text || gzipped.is_some() {
        low = low.min(files);
    }
    if gzipped.is_some()
        || selection.table.format() == FileFormat::Text && selection.parts_read().iter().all(is_compressed)
    {
        mid = mid.min(files);
    }
    if gzipped.is_some() {
        high = high.min(files);
    }
    let [low, mid, high] = [low.min(mid), mid, high.max(mid)].map(|count| count.max(1.0) as i64);
    Some(Mappers { low, mid, high, bytes: total, files: files as i64, format: selection.table.format() })
}

/// Tez fills each group with whole splits, and stops before one that would overfill it. So it can end up with more
/// groups than it aimed at.
fn most_groups(aimed_at: f64, splits: f64) -> f64 {
    let fewest_in_group = ((splits / aimed_at).ceil() - 1.0).max(1.0);
    (splits / fewest_in_group).ceil()
}

/// Plain text is no smaller than its raw size. Of the codecs, gzip is by far the commonest.
fn is_compressed(part: &Part) -> bool {
    part.stats
        .raw_bytes
        .positive()
        .zip(part.stats.total_bytes.positive())
        .is_some_and(|(raw, total)| raw / 3 * 2 > total)
}
