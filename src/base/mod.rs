//! Small values and helpers that every other module may use.

mod edit;
mod excerpt;
pub mod hashed;
mod lock;
pub mod number;
pub mod parallel;
pub mod purpose;
mod release;
pub mod secret;
pub mod span;
pub mod stack;
pub mod text;

pub use edit::Edit;
pub use excerpt::Excerpt;
pub use lock::lock;
pub use purpose::Purpose;
pub use release::{Engine, HiveVersion, Release};
pub use span::{Position, Span};

#[cfg(test)]
pub mod testing {
    use proptest::test_runner::{Config, RngSeed};

    /// Holds a file of the project against what its source gives. `UPDATE_DOCS=1 cargo test` writes it anew.
    pub fn assert_generated(file: &str, expected: &str) {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, expected).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == expected,
            "{file} is out of date; run `UPDATE_DOCS=1 cargo test`"
        );
    }

    /// Property tests draw the same cases on every run.
    pub fn seeded(cases: u32) -> Config {
        Config { cases, rng_seed: RngSeed::Fixed(1009), failure_persistence: None, ..Config::default() }
    }
}
