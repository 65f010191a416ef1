"""Benchmarks. Each sets hivetune beside a peer in the same run, and checks that their answers agree."""
