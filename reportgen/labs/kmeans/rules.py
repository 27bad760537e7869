"""The k-means lab's rules of thumb. Templates quote them as `rules.<name in lower case>`."""

STARTS = 10
LARGEST_K = 10
SEARCH_ROWS = 2000  # on a larger table the best start on this many is carried on over all rows
SHIFT_TOLERANCE = 1e-4  # for that last run, as in scikit-learn
CLEAR_SILHOUETTE = 0.5  # Kaufman and Rousseeuw's "reasonable structure"
SILHOUETTE_EXCESS = 0.1  # over structureless tables; the shape of one cloud can account for less
VALLEY_EXCESS = 2  # standard errors deeper than in structureless tables
DISTINCT_SHARE = 0.9  # with fewer distinct rows, repeats alone raise the silhouette
FEW_ROWS = 50  # below this the test finds only very plain clusters
CLOSE_SILHOUETTES = 0.02
SAME_LOSS = 0.001
AGREEMENT = 1e-6
SIMILAR_PARTITIONS = 0.8  # adjusted Rand index
PARTIAL_MATCH = 0.1
TINY_CLUSTER = 0.02  # of the rows
NOTABLE_OFFSET = 0.5  # standard deviations from the overall mean
EVEN_SEPARATION = 0.9  # of the best feature's; where all those shown reach it, none is singled out
SURE = 0.9  # a row's largest responsibility
FULL_COVARIANCE_FEATURES = 20
FEW_CLUSTERS = 6  # so many fit across a table
NAMED_FEATURES = 4  # in the description of a cluster
USUAL_START = 0.8  # share of the k-means++ starts that reach the lowest loss
MOST_LISTED_CLUSTERS = 30
