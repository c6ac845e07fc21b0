"""The experiments of Johansson, Friberg Heppin and Kokkinakis (2012), on the syntax-based role labeller."""
