"""Says why a chess move is good or bad, by rules that are checked on the board."""
