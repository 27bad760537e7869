"""From a grid of cells to typed columns, and the choice of those that are used."""
