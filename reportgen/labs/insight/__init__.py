"""What the data show, for every supervised lab: a fair estimate, and checks that a single split hides.

A lab supplies a `learning.Learner`, calls `running.examine`, and keeps what that gives in its results as
`validation`, `insight` and `structure_plots`. It adds `findings.topics` to its register, `rules` to its
rules, `offering.figures` to its figures, `offering.warnings` to its summary, and "insight" to its wording.
That wording names the score by the phrase `insight.score`, and offers the phrases `insight.method`,
`insight.warning` and `insight.abstract`, and the part `discussion.data`.
"""
