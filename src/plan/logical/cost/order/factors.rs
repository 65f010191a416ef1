//! A set of the inputs of a group of joins, which Calcite calls its *factors*. Each is known by its position.

/// One bit for each position, since the search compares these sets over and over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Factors(u64);

impl Factors {
    pub const NONE: Self = Self(0);

    pub fn only(factor: usize) -> Self {
        Self(1 << factor)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn with(self, factor: usize) -> Self {
        self.union(Self::only(factor))
    }

    pub fn without(self, factor: usize) -> Self {
        Self(self.0 & !Self::only(factor).0)
    }

    pub fn is_within(self, other: Self) -> bool {
        self.union(other) == other
    }

    pub fn contains(self, factor: usize) -> bool {
        Self::only(factor).is_within(self)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..u64::BITS as usize).filter(move |&factor| self.contains(factor))
    }
}

impl FromIterator<usize> for Factors {
    fn from_iter<I: IntoIterator<Item = usize>>(factors: I) -> Self {
        factors.into_iter().fold(Self::NONE, Self::with)
    }
}
