//! Each thing is fetched once.
