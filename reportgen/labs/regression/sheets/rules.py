"""Rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

AGREEMENT = 1e-4  # of the largest standardised coefficient
OWN_AGREEMENT = 1e-3  # looser: a student's descent may stop early
DEGREE_GAIN = 0.1  # relative difference in held-out MSE between degrees, penalties or sizes
NEAR_MINIMUM = 0.01  # a loss no further above the least has practically reached it
DIVERGED = 1000  # times the first loss
RISEN = 0.05  # of a held-out loss above its lowest
SHOWN_PREDICTIONS = 20
NARROW = 5  # the greatest curvature of the loss over the least
SHOWN_PANELS = 9
