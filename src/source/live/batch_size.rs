//! How many things to ask for at once. Large batches are cheaper for each item, but a slow reply means that the
//! server is strained, so the size follows the time that replies take.

use std::time::Duration;

const SLOW: Duration = Duration::from_secs(4);
const QUICK: Duration = Duration::from_secs(1);

pub struct BatchSize {
    current: usize,
    ceiling: usize,
}

impl BatchSize {
    pub fn new(first: usize, ceiling: usize) -> Self {
        Self { current: first.min(ceiling).max(1), ceiling: ceiling.max(1) }
    }

    pub fn get(&self) -> usize {
        self.current
    }

    /// Learns from a request for `asked` items, whether or not it succeeded.
    pub fn observe(&mut self, asked: usize, took: Duration) {
        if took > SLOW {
            self.current = self.current.min(asked / 2).max(1);
        } else if took < QUICK && asked >= self.current {
            self.current = (self.current * 2).min(self.ceiling);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_replies_grow_a_batch_to_its_ceiling_and_a_slow_one_halves_it() {
        let mut size = BatchSize::new(1000, 3000);
        let sizes = [0, 0, 0, 9, 2].map(|seconds| {
            size.observe(size.get(), Duration::from_secs(seconds));
            size.get()
        });
        assert_eq!(sizes, [2000, 3000, 3000, 1500, 1500]);
    }
}
