//! What a script does to its own tables.
