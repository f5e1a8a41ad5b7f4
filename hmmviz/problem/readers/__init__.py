"""Tables and observations, as people type, paste and save them."""
