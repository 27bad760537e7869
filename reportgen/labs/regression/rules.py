"""Rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

VIF_MODERATE = 5
VIF_SEVERE = 10
FIT_WEAK = 0.05
FIT_MODERATE = 0.3
FIT_STRONG = 0.7
MATERIAL_MSE = 0.01  # a smaller relative difference is a tie
FEWEST_TEST_ROWS = 10  # for a bootstrap
OVERFIT_GAP = 0.1  # training R² less cross-validated R²
SPLIT_GAP = 0.1  # test R² against cross-validated R²
PATTERN = 0.2  # correlation in the residuals
PATTERN_Z = 2.58  # and that correlation times the root of the row count
UNEVEN_SPREAD = 1.3  # between the residuals of the highest and the lowest third of the predictions
HEAVY_TAIL = 0.3  # share of the squared error, from the worst hundredth of the rows
FEWEST_RESIDUALS = 20
EXTREME_SHARE = 0.25  # of the squared error, from one row
EXTREME_TIMES = 15  # and that row's squared error over the mean
STANDS_OUT = 1.5  # the largest standardised coefficient over the median one
MATERIAL_WEIGHT = 0.05  # of the largest standardised coefficient
SKEWED = 0.5
FEW_TARGET_VALUES = 12
COMPRESSED = 0.8  # slope of predicted on actual
