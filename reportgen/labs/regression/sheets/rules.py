"""Rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

AGREEMENT = 1e-4  # of the largest standardised coefficient
OWN_AGREEMENT = 1e-3  # looser: a student's descent may stop early
DEGREE_GAIN = 0.1  # relative difference in validation MSE between degrees
NEAR_MINIMUM = 0.01  # a loss no further above the least has practically reached it
