"""What the labs with nothing to predict share: k-means and PCA."""
