//! What the catalog keeps must not show in its answers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;

use super::*;
use crate::base::testing::seeded;
use crate::catalog::{ColumnSummary, Columns, List, Part};
use crate::source::snapshot::Snapshot;
use crate::source::{Chosen, Pieces, Sink};

/// The demo, with a count of the pieces that it has given.
struct Counted(Snapshot, Arc<AtomicUsize>);

impl Counted {
    fn asked(&self) -> &Snapshot {
        self.1.fetch_add(1, Relaxed);
        &self.0
    }
}

impl Source for Counted {
    fn about(&self, keys: KeysFor) -> Result<About> {
        self.0.about(keys)
    }

    fn databases(&self) -> Result<Vec<String>> {
        self.asked().databases()
    }

    fn table_names(&self, database: &str) -> Result<Option<Vec<String>>> {
        self.asked().table_names(database)
    }

    fn table(&self, name: &TableName) -> Result<Option<Arc<Table>>> {
        self.asked().table(name)
    }

    fn reading(&self) -> Reading<'_> {
        Reading::InPieces(self)
    }

    fn survey(&self, tables: Vec<TableName>, depth: &Depth, sink: &mut Sink<'_>) -> Result<()> {
        self.0.survey(tables, depth, sink)
    }
}

impl Pieces for Counted {
    fn gaps(&self, table: &Table) -> Result<Vec<String>> {
        self.0.gaps(table)
    }

    fn partition_names(&self, table: &Arc<Table>) -> Result<Vec<Box<str>>> {
        self.asked().partition_names(table)
    }

    fn parts(&self, table: &Arc<Table>, chosen: Chosen, depth: &Depth) -> Result<Vec<Part>> {
        self.asked().parts(table, chosen, depth)
    }

    fn summary(&self, table: &Arc<Table>, chosen: Chosen, columns: &[String], singly: bool) -> Result<ColumnSummary> {
        self.asked().summary(table, chosen, columns, singly)
    }
}

fn demo() -> (Catalog, Arc<AtomicUsize>) {
    let count = Arc::new(AtomicUsize::new(0));
    (Catalog::open(Box::new(Counted(Snapshot::demo().unwrap(), count.clone())), &|_| Vec::new()).unwrap(), count)
}

fn events(catalog: &Catalog) -> Selection {
    let depth = Depth { columns: Columns::Named(vec!["url".into()]), ..Depth::FIGURES };
    catalog.select(&catalog.require(&TableName::new("shop", "events")).unwrap(), &|_| true, &depth).unwrap()
}

#[test]
fn threads_that_ask_at_once_share_one_fetch_of_each_thing() {
    let (catalog, count) = demo();
    std::thread::scope(|scope| (0..16).for_each(|_| _ = scope.spawn(|| events(&catalog))));
    // The definition, the names of the partitions, their figures and their column statistics.
    assert_eq!(count.load(Relaxed), 4);
}

#[test]
fn forgetting_keeps_only_the_definitions_that_were_found() {
    let (catalog, count) = demo();
    let ask = || {
        events(&catalog);
        assert!(catalog.find(&TableName::new("shop", "nothing")).unwrap().is_none());
        count.swap(0, Relaxed)
    };
    assert_eq!([ask(), ask()], [5, 0]);
    catalog.forget();
    assert_eq!(ask(), 4);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn earlier_questions_change_no_answer(
        table in prop::sample::select(vec!["events", "shipments", "archive", "orders", "readings"]),
        questions in prop::collection::vec((prop_oneof![Just(255), Just(3), any::<u8>()], any::<u16>(), 0..6_usize), 8),
    ) {
        let (shared, _) = demo();
        let table = shared.require(&TableName::new("shop", table)).unwrap();
        let names = shared.partition_names(&table).unwrap();
        for (partitions, columns, kind) in questions {
            let keep = |name: &str| names.iter().position(|it| **it == *name).is_some_and(|at| partitions >> (at % 8) & 1 == 1);
            let named = table.columns.iter().enumerate().filter(|(at, _)| columns >> (at % 16) & 1 == 1);
            let named: Vec<String> = named.map(|(_, column)| column.name.clone()).collect();
            let columns = [Columns::Named(named.clone()), Columns::NamedIfMarked(named), Columns::All][kind / 2].clone();
            let depth = Depth { parameters: false, list: [List::Unsized, List::All][kind % 2], columns };
            prop_assert_eq!(shared.select(&table, &keep, &depth).unwrap(), demo().0.select(&table, &keep, &depth).unwrap());
        }
    }
}
