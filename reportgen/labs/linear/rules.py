"""Rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/labs/linear.md."""

LEVEL = 0.05  # of every test; intervals cover the rest
SMALLEST_P = 0.001  # a smaller one is printed as a bound
FOLDS = 5  # of the comparisons by degree and by size
FEWEST_TESTED = 8  # residual degrees of freedom, for the tests of the assumptions
LITTLE_POWER = 30  # with fewer rows those tests miss much
LARGE_SAMPLE = 100  # residual degrees of freedom from which t and F bear errors that are not normal
SLIGHT = 0.02  # the share of variance behind a rejection, below which it matters little
SHAPIRO_ROWS = 5000  # beyond which SciPy's p-value is not accurate
INFLUENTIAL = 0.5  # Cook's distance
NOTABLE = 4  # over the row count: a Cook's distance worth a look
OUTLYING = 3  # a studentised residual
MOST_STEPWISE_FEATURES = 300
SHOWN_STEPS = 12
