"""Judges an answer to an exercise. `judge.py` is the place to start reading."""
