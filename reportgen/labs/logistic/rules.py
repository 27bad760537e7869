"""The logistic lab's rules of thumb. See docs/labs/logistic.md."""

IMBALANCE = 3  # rows of the commonest class over those of the rarest
FEW_IN_CLASS = 10
ROWS_FOR_ODDS = 30  # of a class in training; a rarer one has the most extreme weights by chance
NEIGHBOURING = 0.75  # the share of mistakes between adjacent numbers that suggests ordered classes
Z_95 = 1.959964
# Shares of the baseline's log loss that the model removes on rows that it has not seen.
FIT_WEAK = 0.01
FIT_MODERATE = 0.1
FIT_STRONG = 0.5
LOSS_GAIN = 0.01  # a smaller share of a validation loss is a tie
DEGREE_GAIN = 0.05  # of the validation loss at degree 1
OVERFIT = 0.1  # the share removed in training, less that in validation
AGREEMENT = 0.001  # of the largest standardised coefficient, or in probability
OWN_AGREEMENT = 0.01
DIVERGED = 1.1  # the last loss over the first
EXPLODED = 1000  # likewise
# Shares of the possible fall in loss that descent has still to make.
NOTHING_LEFT = 0.001
LITTLE_LEFT = 0.01
CLEAR_LEAD = 0.1  # in training accuracy over guessing
NEARLY_ALL = 0.95  # of that lead, from one feature
PENALTY_CAPS = 0.8  # alpha's share of the bound on the curvature
CHANCE_AUC = 0.55  # a higher one looks like a lead
LARGE_TEST = 1000  # rows; in fewer, the accuracy is visibly uncertain
ENTANGLED_VIF = 5
SHOWN_CLASSES = 30
SHOWN_CURVES = 6
SHOWN_INPUTS = 20
