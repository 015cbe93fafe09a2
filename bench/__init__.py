"""Benchmarks of zrule beside its peers."""
