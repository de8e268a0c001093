"""Builds the static site, as a folder or as one file, and serves it."""
