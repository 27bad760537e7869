"""Rules of thumb for any lab. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

STRONG_CORRELATION = 0.7
TWIN_CORRELATION = 0.95
WEAK_CORRELATION = 0.3
FAINT_CORRELATION = 0.1
UNLIKE_SCALES = 10  # widest standard deviation over narrowest
ROWS_PER_FEATURE = 10
SAMPLE_ROWS = 5000  # side experiments on a larger table use this many
SHOWN_FEATURES = 12
ALL_SHOWN = 15  # up to this many features, none is left out of an exhibit
FEW_LEVEL_ROWS = 10  # a level's coefficient that rests on fewer rows is uncertain


def shown_count(features: int) -> int:
    return features if features <= ALL_SHOWN else SHOWN_FEATURES
