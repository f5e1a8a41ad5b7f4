"""Results as derivations: each algorithm's arithmetic, recorded once, as numbers."""
