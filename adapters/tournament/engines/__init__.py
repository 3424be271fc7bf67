"""Engines as subprocesses, in either protocol. Nothing that they send is trusted."""
