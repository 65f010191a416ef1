//! Small values and helpers that every other module may use.

pub mod number;
pub mod release;
pub mod secret;
pub mod span;
pub mod stack;
pub mod text;

pub use release::{Engine, HiveVersion, Release};
pub use span::{Position, Span};

#[cfg(test)]
pub mod testing {
    use proptest::test_runner::{Config, RngSeed};

    /// Property tests draw the same cases on every run.
    pub fn seeded(cases: u32) -> Config {
        Config { cases, rng_seed: RngSeed::Fixed(1009), failure_persistence: None, ..Config::default() }
    }
}
