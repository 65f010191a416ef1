"""The net: Hive's plans for many statements, operator by operator, which `tests/replay` holds hivetune against."""
