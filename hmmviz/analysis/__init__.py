"""Questions about results, in numpy alone."""
