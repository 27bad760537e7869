"""Ridge's rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

BOOTSTRAPS = 2000
STABLE_VIF = 10
STABLE_R2 = 0.95  # share of least squares' training R² that is kept
VISIBLE_WEIGHT = 0.001  # of the largest standardised coefficient; a smaller one has no sign to speak of
RESAMPLES = 30
STEADIER = 0.9  # ridge's mean spread over that of least squares
SHRUNK_AWAY = 0.3  # the largest coefficient over that of least squares, in a model that predicts nothing
ROWS_PER_RESAMPLED_FEATURE = 3
NEGLIGIBLE_FREEDOM = 0.1  # degrees of freedom lost to the penalty, or left by it
