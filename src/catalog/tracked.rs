//! A partition, or a table without any, as the statements of a script leave it: what it really holds, and what Hive
//! has on record. The rules are as seen on Hive 2.3, 3.1 and 4.0.

use std::sync::Arc;

use super::{Accuracy, BasicStats, Detail, Figure, Part, RowState, StatsByColumn, aggregate_columns};

/// Our estimate of some rows.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub rows: f64,
    pub raw_bytes: f64,
    pub file_bytes: f64,
    pub columns: StatsByColumn,
}

/// Which statistics a statement gathers.
#[derive(Clone, Debug, Default)]
pub struct Gathering {
    pub counts_rows: bool,
    /// Where the raw size is one byte for each value, the number of columns.
    pub values_in_row: Option<usize>,
    pub columns: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Tracked {
    pub real: Contents,
    rows: Figure,
    raw_bytes: Figure,
    columns: StatsByColumn,
    accuracy: Accuracy,
}

impl Contents {
    pub fn share(&self, share: f64) -> Self {
        let mut part = Self {
            rows: self.rows * share,
            raw_bytes: self.raw_bytes * share,
            file_bytes: self.file_bytes * share,
            columns: self.columns.clone(),
        };
        for column in part.columns.values_mut() {
            column.nulls = (column.nulls as f64 * share) as i64;
            column.distinct = column.distinct.map(|count| count.min(whole(part.rows).max(1)));
        }
        part
    }

    pub fn add(&mut self, more: &Contents) {
        let names: Vec<String> = more.columns.keys().cloned().collect();
        self.columns = aggregate_columns(&[&self.columns, &more.columns], &names).columns;
        self.rows += more.rows;
        self.raw_bytes += more.raw_bytes;
        self.file_bytes += more.file_bytes;
    }
}

impl Gathering {
    /// Adds what a later statement gathers.
    pub fn and(&mut self, later: Gathering) {
        if later.counts_rows {
            (self.counts_rows, self.values_in_row) = (true, later.values_in_row);
        }
        self.columns.retain(|name| !later.columns.contains(name));
        self.columns.extend(later.columns);
    }

    /// The rows and the raw size that Hive records.
    pub fn count(&self, contents: &Contents) -> [i64; 2] {
        [contents.rows, self.values_in_row.map_or(contents.raw_bytes, |values| contents.rows * values as f64)]
            .map(whole)
    }
}

impl Tracked {
    /// CREATE TABLE and TRUNCATE record 0 rows. A table or partition that a write makes has no figures until then.
    pub fn empty(is_recorded: bool) -> Self {
        let figure = if is_recorded { 0.into() } else { Figure::ABSENT };
        let accuracy = Accuracy { basic: true, ..Accuracy::default() };
        Self { real: Contents::default(), rows: figure, raw_bytes: figure, columns: StatsByColumn::new(), accuracy }
    }

    /// Rows that nobody has counted are taken to be `like` those. None if its size is not known.
    pub fn stored(part: &Part, columns: StatsByColumn, like: &Contents) -> Option<Self> {
        let file_bytes = part.file_bytes().filter(|&bytes| bytes > 0).map(|bytes| bytes as f64);
        let rows = match part.stats.rows.positive() {
            Some(rows) => rows as f64,
            None if part.row_state() == RowState::Empty && (part.accuracy.basic || part.listing().is_some()) => 0.0,
            None => file_bytes? * like.rows / like.file_bytes.max(1.0),
        };
        let like = like.share(rows / like.rows.max(1.0));
        let raw_bytes = part.stats.raw_bytes.positive().map_or(like.raw_bytes, |bytes| bytes as f64);
        let real =
            Contents { rows, raw_bytes, file_bytes: file_bytes.unwrap_or(like.file_bytes), columns: columns.clone() };
        let accuracy = (*part.accuracy).clone();
        Some(Self { real, rows: part.stats.rows, raw_bytes: part.stats.raw_bytes, columns, accuracy })
    }

    /// Hive adds to figures only while they are marked accurate. Those that it does not bring up to date stay, even
    /// after an overwrite.
    pub fn write(&mut self, new: &Contents, overwrites: bool, gathering: &Gathering) {
        let is_anew = overwrites || self.real.rows == 0.0 && self.accuracy.basic;
        if is_anew {
            self.real = Contents::default();
        }
        self.real.add(new);
        self.accuracy.basic = gathering.counts_rows && (is_anew || self.accuracy.basic);
        if self.accuracy.basic {
            let before = [self.rows, self.raw_bytes].map(|it| it.known().filter(|_| !is_anew).unwrap_or(0));
            let [rows, raw_bytes] = gathering.count(new);
            [self.rows, self.raw_bytes] =
                [before[0].saturating_add(rows), before[1].saturating_add(raw_bytes)].map(Figure::from);
        }
        let accurate = std::mem::take(&mut self.accuracy.columns);
        self.measure(gathering.columns.iter().filter(|&name| is_anew || accurate.contains(name)));
    }

    pub fn analyze(&mut self, gathering: &Gathering) {
        if gathering.counts_rows {
            [self.rows, self.raw_bytes] = gathering.count(&self.real).map(Figure::from);
            self.accuracy.basic = true;
        }
        self.measure(gathering.columns.iter());
    }

    fn measure<'a>(&mut self, columns: impl Iterator<Item = &'a String>) {
        for (name, stats) in columns.filter_map(|name| self.real.columns.get_key_value(name)) {
            self.columns.insert(name.clone(), stats.clone());
            self.accuracy.columns.insert(name.clone());
        }
    }

    /// One of `count` equal partitions that hold all this.
    pub fn one_of(&self, count: usize) -> Self {
        let share = 1.0 / count as f64;
        let part = |figure: Figure| figure.known().map_or(figure, |all| whole(all as f64 * share).into());
        let recorded = Contents { columns: self.columns.clone(), ..self.real };
        Self {
            real: self.real.share(share),
            rows: part(self.rows),
            raw_bytes: part(self.raw_bytes),
            columns: recorded.share(share).columns,
            accuracy: self.accuracy.clone(),
        }
    }

    pub fn columns(&self) -> &StatsByColumn {
        &self.columns
    }

    pub fn part(&self, name: &str) -> Part {
        let (rows, raw_bytes) = (self.rows, self.raw_bytes);
        Part {
            name: name.into(),
            stats: BasicStats {
                rows,
                raw_bytes,
                total_bytes: whole(self.real.file_bytes).into(),
                files: Figure::ABSENT,
            },
            accuracy: Arc::new(Accuracy { basic: self.accuracy.basic, ..Accuracy::default() }),
            foreign: None,
            detail: Some(Box::new(Detail { estimated_rows: Some(whole(self.real.rows)), ..Detail::default() })),
        }
    }
}

fn whole(amount: f64) -> i64 {
    amount.ceil() as i64
}
