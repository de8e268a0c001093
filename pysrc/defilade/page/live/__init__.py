"""What crosses between the GM's page and a device at a live table."""
