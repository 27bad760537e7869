"""Rules of thumb. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

SMALL_TABLE = 50  # fewer rows are each left out in turn
FAIR_FOLDS = 5
FOLLOWS_TIME = 0.3  # correlation between the errors of neighbours in time
INFLATED = 0.05  # by how much ordinary folds overstate the score
LUCK_SHARE = 0.1  # of the splits, at either end
LUCK_GAP = 0.02  # a test score nearer than this to the fair one is typical
COMPARABLE_TRAINING = 0.6  # of all rows; the folds are fitted on 0.8
LEAKED_ROWS = 0.05  # share of the test rows that are training rows
FEWEST_LEAKED_ROWS = 5
DOMINANT_SHARE = 0.05  # of the squared error, from one row
DOMINANT_TIMES = 20  # and that row's squared error over the mean
TREND = 0.95  # rank correlation of the target with the order of the rows
PILE_SHARE = 0.02  # of the rows, at the target's least or greatest value
PILE_TIMES = 4  # and that count over the commonest of the next ten values
STRUCTURE_GAIN = 0.05  # share of the held-out loss that a further term removes
STRUCTURE_Z = 3  # and that gain in standard errors: more than 2, since it is the best of many
