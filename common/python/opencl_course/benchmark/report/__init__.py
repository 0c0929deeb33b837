"""report.html: the plots and tables of one run, or of several side by side, in a single file."""
