"""The build's log, which only the site's author reads."""

import logging

# Under this name MkDocs shows what is logged, and `--strict` fails on a warning.
LOG = logging.getLogger("mkdocs.defilade")
