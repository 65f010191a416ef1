//! `cargo run --example advise [thrift://HOST:9083 DATABASE]` audits a database, and advises on its largest table.

use hivetune::{Error, Options, Warehouse};

fn main() -> Result<(), Error> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (mut warehouse, database) = match args.as_slice() {
        [uri, database] => (Warehouse::connect(uri, &Options::default())?, database.as_str()),
        _ => (Warehouse::demo(&Options::default())?, "shop"),
    };
    let audit = warehouse.audit(&[database])?;
    for finding in &audit.findings {
        println!("{} {} in {}", finding.severity, finding.rule, finding.table);
    }
    let Some(largest) = audit.tables.first() else { return Ok(()) };
    for statement in warehouse.advise_table(&largest.totals.name, None)?.statements {
        statement.stages.iter().for_each(|stage| println!("{}: {}", stage.name, stage.explanation));
        statement.recommended.iter().for_each(|change| println!("SET {}={};", change.key, change.value));
    }
    Ok(())
}
