"""Which senses belong in which frame."""
