"""Messages in each language, and the number format. Every other folder may use these."""
