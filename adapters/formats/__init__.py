"""Games and moves as text: PGN, typed moves, link codes and saved games."""
