"""The Universal Chess Interface: text to commands, options, the loop, and results to text."""
