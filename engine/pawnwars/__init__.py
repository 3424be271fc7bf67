"""The pawn-wars solver, its book, and the search that plays by them."""
