"""Word representations: vectors and clusters."""
