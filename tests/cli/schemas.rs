//! Each JSON report against its schema.

use crate::support::{SHOP, json, path, sample};

#[test]
fn reports_match_their_schemas() {
    let (plan, log, blogs) = (sample("real/4.0-cli-explain"), sample("real/4.0-log-counters"), sample("17"));
    for args in [
        &["advise", SHOP, "-f", "tests/corpus/shop/joins.hql"][..],
        &["advise", SHOP, "readings", "empty", "--what-if=hive.exec.reducers.max=5"],
        &["advise", "--plan", &plan, "--observed", &log],
        &["describe", SHOP, "orders", "shipments", "big_orders", "--partitions"],
        &["describe", "--desc", &sample("10")],
        &["audit", SHOP],
        &["lint", &blogs],
        &["check", SHOP, "tests/corpus/shop"],
        &["settings"],
    ] {
        let mut schemas = boon::Schemas::new();
        let file = path(&format!("schemas/{}.json", args[0]));
        let schema = boon::Compiler::new().compile(file.to_str().unwrap(), &mut schemas).unwrap();
        let mut report = json(args);
        schemas.validate(&report, schema).unwrap_or_else(|error| panic!("{args:?}: {error:#}"));
        report["format"] = "one".into();
        assert!(schemas.validate(&report, schema).is_err());
    }
}
