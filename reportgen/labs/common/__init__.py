"""What any lab on a table needs."""
