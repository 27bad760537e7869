"""The ridge lab."""
