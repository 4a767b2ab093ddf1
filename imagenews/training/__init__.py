"""Training and evaluation. Only the command line imports this package, and only on demand."""
