"""The core, compiled for any processor. Uses every file of _core.pxi."""

include "_core.pxi"
