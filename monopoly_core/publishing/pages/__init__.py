"""Notebooks as pages to read: what the book, a re-run and a PDF have in common."""
