"""Benchmarks of the running site. docs/running/performance.md gives the method."""
