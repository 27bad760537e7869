"""Rules of thumb for k-means and PCA. Templates quote them as `rules.<name in lower case>`."""

CHANCE_DEVIATIONS = 4  # standard deviations above the mean of structureless tables
DOMINANT_VARIANCE = 0.5  # one feature's share of the total, and over twice an even share
CODE_VALUES = 6  # a column of three to so many whole numbers may only number categories
NAMED_GROUPS = 10  # clusters or classes that a scatter plot tells apart
PLOTTED_ROWS = 2000
FAITHFUL_VIEW = 0.8  # share of the variance in the two components drawn
