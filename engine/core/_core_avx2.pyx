"""The core, compiled for x86-64-v3: POPCNT, BMI2 and AVX2."""

include "_core.pxi"
