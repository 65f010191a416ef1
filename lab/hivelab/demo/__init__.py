"""The demo warehouse: a shop whose tables are mostly healthy, with a few faults to find."""
