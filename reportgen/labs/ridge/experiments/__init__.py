"""One module for each question that the lab asks of a `Problem`."""
