"""Where a page misleads its reader: contradictions, pasted text, omissions and typos."""
