"""Maps in a site that is built from Markdown."""
