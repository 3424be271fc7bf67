"""The browser page: its sources, its build, and a local server for it."""
