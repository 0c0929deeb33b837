"""The book: a static site made by Sphinx from the chapters and docs, as a Git host shows them."""
