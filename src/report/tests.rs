use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::{Versioned, advise, audit, describe, lint, settings};
use crate::base::testing::assert_generated;

fn check<T: JsonSchema>(command: &str) {
    let mut schema =
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Versioned<T>>();
    schema.insert("title".into(), format!("hivetune {command} --format json").into());
    assert_generated(&format!("schemas/{command}.json"), &format!("{:#}\n", schema.as_value()));
}

#[test]
fn the_schemas_are_up_to_date() {
    check::<advise::Advise>("advise");
    check::<audit::Audit>("audit");
    check::<lint::Lint>("check");
    check::<describe::Describe>("describe");
    check::<lint::Lint>("lint");
    check::<settings::SettingsReport>("settings");
}
