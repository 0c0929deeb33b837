"""Judges a folder of submissions, and writes the results for an instructor."""
