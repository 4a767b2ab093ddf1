"""From facts to checked sentences."""
