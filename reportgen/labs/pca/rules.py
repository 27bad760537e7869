"""The PCA lab's rules of thumb. Templates quote them as `rules.<name in lower case>`."""

CLEAR_EXCESS = 0.5  # of the first eigenvalue over shuffled tables: half a feature's variance
EQUAL_VARIANCES = 5.99  # Anderson's test of two eigenvalues: chi-squared with 2 degrees of freedom at 5%
READ_COMPONENTS = 3
SHOWN_COMPONENTS = 5
LISTED_COMPONENTS = 12
ALL_ERRORS = 8  # up to so many components, the table of errors skips none
PUBLISHED_COMPONENTS = 50  # whose loadings results.json holds
NAMED_LOADINGS = 4
NOTABLE_LOADING = 0.5  # of the component's largest
EVEN_LOADINGS = 0.8  # of the largest; where all reach it, the component is the features' overall level
SINGLE_FEATURE = 0.9  # a loading this large makes the component almost that feature
MOSTLY = 0.5  # of a feature's variance; a component that carries less does not stand for it
BANDED = 0.95  # a component this close to a feature of few values sets the rows in bands
ARROWS = 8  # features that the projection can name
EXTREME_ROW = 0.25  # of a component's variance
COMPACT = 0.5  # components kept over features
AGREEMENT = 1e-6
SAME_DIRECTION = 0.95  # cosine between the first components under two scalings
SAME_SCORES = 0.99  # correlation between their scores
SAME_SHARE = 0.1
CLOSE_MATCH, PARTIAL_MATCH = 0.5, 0.1  # share of a component's variance that the target accounts for
USUAL_SHARES = (0.8, 0.9, 0.95, 0.99)
