"""The core, compiled for any processor."""

include "_core.pxi"
