"""The core, compiled for x86-64-v3: POPCNT, BMI2 and AVX2. Uses every file of _core.pxi."""

include "_core.pxi"
