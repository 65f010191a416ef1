//! Generates the metastore bindings from `thrift-idl/`, so that no Thrift compiler is needed.

#[path = "build/bindings.rs"]
mod bindings;

use std::{env, error::Error, fs, path::PathBuf};

use pilota_thrift_parser::{FileParser, FileSource};

const IDL: &str = "thrift-idl/metastore.thrift";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={IDL}");
    let text = fs::read_to_string(IDL)?;
    let file = FileParser::new(FileSource::new(&text)).parse()?;
    let output = PathBuf::from(env::var("OUT_DIR")?).join("metastore.rs");
    Ok(fs::write(output, bindings::generate(&file)?)?)
}
