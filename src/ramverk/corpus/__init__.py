"""Corpora: parsing them as jobs that stream and resume, and asking questions of the result."""
