"""Training the syntax-based labeller. Only this part needs Numba."""
