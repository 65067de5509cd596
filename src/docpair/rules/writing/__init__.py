"""Put a docstring's text on a Chinese page. Repairs and drafts write with the same hand."""
