"""XBoard's protocol (CECP 2), on the options and the search of the UCI engine."""
