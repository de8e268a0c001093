"""Scenes kept in the browser's storage."""
