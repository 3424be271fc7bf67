"""Results as tables, JSON and a page, for a match and for rated files alike."""
