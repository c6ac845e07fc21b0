"""One module for each outside format, read once at the edge."""
