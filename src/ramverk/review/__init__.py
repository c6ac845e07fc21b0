"""A lexicographer's decisions: the log that holds them, the lexicon that they make, and its exports."""
