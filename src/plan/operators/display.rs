//! The graph as text: one line for each operator, after its parents.

use std::fmt::{self, Display, Formatter};

use super::{Graph, Kind, Op};
use crate::plan::expr::display::{Items, List};

impl Display for Graph {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for op in self.order().into_iter().map(|id| self.get(id)).filter(|op| !op.kind().is_removed()) {
            write!(f, "{op}")?;
            if op.parents().len() > 0 {
                write!(f, "({})", List(op.parents().flat_map(|it| it.chain().find(|it| !it.kind().is_removed()))))?;
            }
            write!(f, " {}", op.kind())?;
            if let Some(stats) = op.stats() {
                write!(f, " [{} rows, {} bytes]", stats.rows, stats.bytes)?;
            }
            if let Some(bytes) = op.load.tied_bytes.or(op.load.bytes) {
                write!(f, " [reducers for {bytes} bytes]")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Such as `RS_4`.
impl Display for Op<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.kind().name(), self.id)
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Kind::TableScan(scan) => scan.fmt(f),
            Kind::Values(columns) => List(columns).fmt(f),
            Kind::Filter(condition) => condition.fmt(f),
            Kind::Select(select) => Items(&select.items).fmt(f),
            Kind::Explode(explode) => explode.fmt(f),
            Kind::Union(union) => List(&union.outputs).fmt(f),
            Kind::Ptf(window) => window.fmt(f),
            Kind::Limit(limit) => limit.rows.fmt(f),
            Kind::GroupBy(grouping) => write!(f, "{:?} {}", grouping.mode, grouping.aggregate),
            Kind::ReduceSink(sink) => {
                write!(
                    f,
                    "sort by [{}] spread by [{}] with [{}]",
                    List(&sink.keys),
                    List(&sink.partition_by),
                    List(&sink.columns)
                )?;
                sink.count.map_or(Ok(()), |count| write!(f, " to {count}"))
            }
            Kind::Join(join) => {
                let keys = List(join.keys.iter().map(|keys| format!("[{}]", List(keys))));
                write!(
                    f,
                    "{:?} {:?} on {keys} where [{}] gives [{}]",
                    join.kinds,
                    join.method,
                    List(&join.terms),
                    List(&join.columns)
                )
            }
            Kind::TopNKey(all) | Kind::Result(all) => List(all).fmt(f),
            Kind::FileSink(write) => write.fmt(f),
            Kind::Event(event) => write!(f, "prunes TS_{} by {}", event.scan, List(&event.keys)),
        }
    }
}
