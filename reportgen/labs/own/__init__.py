"""A student's own script or notebook as the report. Nothing here judges their results."""
