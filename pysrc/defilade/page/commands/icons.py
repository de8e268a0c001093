"""Tokens' icons."""

from defilade.page.commands.handler import Commands

COMMANDS: Commands = {}
