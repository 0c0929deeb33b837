"""One module for each command of course.py."""
