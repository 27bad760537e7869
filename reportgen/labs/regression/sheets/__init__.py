"""What regression sheets set beside the fit: an optimiser, comparisons, predictions and own code."""
