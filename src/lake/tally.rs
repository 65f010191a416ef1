//! Sums up the files that a filter leaves, by partition. It holds on to no data file.

use std::collections::{HashMap, HashSet};

use super::{Bounds, Content, Datum, Field, File, Head, PartitionField, Pruning, Transform};
use crate::catalog::{BasicStats, ColumnStats, Deletes, Figure, Lake, partition_name};

pub struct Tally<'a> {
    head: &'a Head,
    pruning: &'a Pruning,
    /// By name and spec.
    partitions: HashMap<(String, i32), Partition>,
    /// The delete files that are about one data file, by its path.
    of_one_file: HashMap<u64, Vec<Delete>>,
    /// Those that delete by equality in every partition.
    of_all_files: Vec<Delete>,
    deletes: Deletes,
    /// For each of the pruning's fields.
    columns: Vec<Gathered>,
}

#[derive(Clone, Copy)]
struct Delete {
    content: Content,
    sequence: i64,
    rows: i64,
}

#[derive(Default)]
struct Partition {
    files: i64,
    bytes: i64,
    rows: i64,
    deleted: i64,
    /// With those of the files that the filter rules out.
    all_rows: i64,
    /// The lowest sequence number of its files that are left.
    oldest: Option<i64>,
    /// Those that are about any of its files.
    deletes: Vec<Delete>,
}

/// Each is None once a file has not told it.
#[derive(Clone)]
struct Gathered {
    nulls: Option<i64>,
    range: Option<Option<(Datum, Datum)>>,
    /// Known for as long as each file has just one.
    values: Option<HashSet<String>>,
    is_withheld: bool,
}

impl Delete {
    /// Deletes by equality spare what their own commit adds.
    fn touches(&self, sequence: i64) -> bool {
        self.sequence > sequence || self.sequence == sequence && self.content == Content::PositionDeletes
    }

    /// Counts it, and returns the rows that it is known to take away.
    fn count(&self, sums: &mut Deletes) -> i64 {
        let is_by_position = self.content == Content::PositionDeletes;
        add(if is_by_position { &mut sums.by_position } else { &mut sums.by_equality }, self.rows);
        sums.files += 1;
        if is_by_position { self.rows } else { 0 }
    }
}

impl<'a> Tally<'a> {
    pub fn new(head: &'a Head, pruning: &'a Pruning) -> Self {
        let nothing = Gathered { nulls: Some(0), range: Some(None), values: Some(HashSet::new()), is_withheld: false };
        let columns = vec![nothing; pruning.fields.len()];
        Self {
            head,
            pruning,
            partitions: Default::default(),
            of_one_file: Default::default(),
            of_all_files: Default::default(),
            deletes: Default::default(),
            columns,
        }
    }

    /// Delete files must come before data files.
    pub fn add(&mut self, file: &File) {
        let is_kept = self.pruning.keeps(file);
        let delete = Delete { content: file.content, sequence: file.sequence, rows: file.rows };
        match (file.content, file.path) {
            (Content::Data, _) => self.add_data(file, is_kept),
            _ if !is_kept => {}
            (Content::PositionDeletes, Some(path)) => self.of_one_file.entry(path).or_default().push(delete),
            (Content::EqualityDeletes, _) if self.name_of(file).is_empty() => self.of_all_files.push(delete),
            _ => self.partitions.entry((self.name_of(file), file.spec)).or_default().deletes.push(delete),
        }
    }

    fn add_data(&mut self, file: &File, is_kept: bool) {
        let partition = self.partitions.entry((self.name_of(file), file.spec)).or_default();
        add(&mut partition.all_rows, file.rows);
        if !is_kept {
            return;
        }
        partition.files += 1;
        add(&mut partition.bytes, file.bytes);
        add(&mut partition.rows, file.rows);
        partition.oldest = Some(partition.oldest.map_or(file.sequence, |it| it.min(file.sequence)));
        let own = file.path.and_then(|path| self.of_one_file.remove(&path)).unwrap_or_default();
        for delete in own.iter().filter(|it| it.touches(file.sequence)) {
            add(&mut partition.deleted, delete.count(&mut self.deletes));
        }
        let spec = self.head.specs.get(&file.spec).map_or(&[][..], Vec::as_slice);
        for ((gathered, field), bounds) in self.columns.iter_mut().zip(&self.pruning.fields).zip(&file.bounds) {
            let is_itself = |it: &PartitionField| it.source == field.id && it.transform == Transform::Identity;
            match spec.iter().position(is_itself).and_then(|at| file.partition.get(at)) {
                Some(value) => gathered.add(&Bounds::of_one(value, file.rows), field),
                None => gathered.add(bounds, field),
            }
        }
    }

    fn name_of(&self, file: &File) -> String {
        let fields = self.head.specs.get(&file.spec).into_iter().flatten().zip(&file.partition);
        let pair = |(field, value): (&PartitionField, &Option<Datum>)| {
            let shown = value.as_ref().map(|it| field.transform.show(it, self.head.kind_of(field)));
            let shown = shown.map_or(partition_name::NULL_VALUE.to_owned(), |it| partition_name::escaped(&it));
            format!("{}={shown}", partition_name::escaped(&field.name))
        };
        let is_void =
            |(field, value): &(&PartitionField, &Option<Datum>)| field.transform == Transform::Other && value.is_none();
        fields.filter(|it| !is_void(it)).map(pair).collect::<Vec<_>>().join("/")
    }

    pub fn finish(mut self) -> Lake {
        let mut partitions: Vec<_> = self.partitions.into_iter().filter(|(_, it)| it.files > 0).collect();
        partitions.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let oldest = partitions.iter().filter_map(|(_, it)| it.oldest).min();
        for delete in self.of_all_files.iter().filter(|it| oldest.is_some_and(|oldest| it.touches(oldest))) {
            delete.count(&mut self.deletes);
        }
        let part = |((name, _), mut it): ((String, i32), Partition)| {
            // Which of a partition's files a delete is about is known only to the delete file itself.
            let share = it.rows as f64 / it.all_rows as f64;
            for delete in it.deletes.iter().filter(|delete| it.oldest.is_some_and(|oldest| delete.touches(oldest))) {
                add(&mut it.deleted, (delete.count(&mut self.deletes) as f64 * share).round() as i64);
            }
            let [rows, total_bytes, files] = [(it.rows - it.deleted).max(0), it.bytes, it.files].map(Figure::from);
            Lake::part(&name, BasicStats { rows, raw_bytes: Figure::ABSENT, total_bytes, files })
        };
        let parts: Vec<_> = partitions.into_iter().map(part).collect();
        let gathered = || self.pruning.fields.iter().zip(&self.columns).filter(|_| !parts.is_empty());
        let withheld = gathered().take(self.pruning.tested).filter(|(_, it)| it.is_withheld);
        let head = self.head;
        let describe =
            |it: &PartitionField| it.transform.describe(head.field(it.source).map_or(&it.name, |it| &it.name));
        Lake {
            format_version: Some(head.format_version),
            snapshots: Some(head.snapshots),
            partitioning: head.specs.get(&head.current_spec).map(|spec| spec.iter().filter_map(describe).collect()),
            summary: head.summary,
            deletes: Some(self.deletes),
            columns: gathered().filter_map(|(field, it)| Some((field.name.clone(), it.stats(field)?))).collect(),
            withheld: withheld.map(|(field, _)| field.name.clone()).collect(),
            unread: None,
            parts,
        }
    }
}

impl Bounds {
    fn of_one(value: &Option<Datum>, rows: i64) -> Self {
        let (is_all_null, low, high) = (value.is_none(), value.clone(), value.clone());
        Self { nulls: Some(if is_all_null { rows } else { 0 }), is_all_null, low, high, ..Self::default() }
    }
}

impl Gathered {
    fn add(&mut self, bounds: &Bounds, field: &Field) {
        self.nulls = self.nulls.zip(bounds.nulls).map(|(sum, more)| sum.saturating_add(more));
        self.is_withheld |= bounds.is_withheld;
        if bounds.is_all_null || bounds.is_all_nan {
            return;
        }
        let Some((low, high)) = bounds.low.as_ref().zip(bounds.high.as_ref()).filter(|(low, high)| low <= high) else {
            (self.range, self.values) = (None, None);
            return;
        };
        match &mut self.values {
            Some(values) if low == high => _ = values.insert(field.kind.show(low)),
            values => *values = None,
        }
        if let Some(range) = &mut self.range {
            let (least, greatest) = range.get_or_insert_with(|| (low.clone(), high.clone()));
            if low < least {
                *least = low.clone();
            }
            if high > greatest {
                *greatest = high.clone();
            }
        }
    }

    fn stats(&self, field: &Field) -> Option<ColumnStats> {
        let range = self.range.as_ref().and_then(Option::as_ref);
        Some(ColumnStats {
            nulls: self.nulls?,
            distinct: self.values.as_ref().map(|values| values.len() as i64),
            low: range.and_then(|(low, _)| field.kind.as_bound(low)),
            high: range.and_then(|(_, high)| field.kind.as_bound(high)),
            ..ColumnStats::default()
        })
    }
}

fn add(sum: &mut i64, more: i64) {
    *sum = sum.saturating_add(more);
}
