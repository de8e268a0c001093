"""Everything that the user can ask for, by name. Buttons, fields and keys all send these."""
