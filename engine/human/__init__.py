"""Which chess move a person would play."""

import os

PREDICTOR = os.path.join(os.path.dirname(__file__), "predictor.bin")
