"""Random tables, statistics, settings and queries, judged by real Hive."""
