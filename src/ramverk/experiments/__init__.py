"""The published protocols and our benchmarks."""
