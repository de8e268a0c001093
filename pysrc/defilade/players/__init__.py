"""What players may know and do. All that they see is worked out from a copy that is built here."""
