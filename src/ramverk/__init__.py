"""Frame semantics for Swedish."""
