"""Real Apache Hive on one machine, as the judge of hivetune's tests and benchmarks."""
