"""Files to take away: worked solutions, tables, source code and the offline player."""
