"""Putting a ready-made thing or creature on the map."""

from defilade.page.commands.handler import Commands

COMMANDS: Commands = {}
