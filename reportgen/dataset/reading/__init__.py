"""From a file or a DataFrame to a grid of named cells."""
