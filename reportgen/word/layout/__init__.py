"""The page that each paragraph falls on, estimated without a word processor. Lengths are in twips."""
