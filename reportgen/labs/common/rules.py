"""Rules of thumb for any lab. Templates quote them as `rules.<name in lower case>`. See docs/methods.md."""

STRONG_CORRELATION = 0.7
WEAK_CORRELATION = 0.3
FAINT_CORRELATION = 0.1
UNLIKE_SCALES = 10  # widest standard deviation over narrowest
ROWS_PER_FEATURE = 10
SAMPLE_ROWS = 5000  # side experiments on a larger table use this many
SHOWN_FEATURES = 12
