"""The editor beside every page, and its dialogs."""
