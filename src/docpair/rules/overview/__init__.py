"""The rows of the Overview pages."""
