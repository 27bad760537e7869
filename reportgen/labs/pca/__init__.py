"""The lab on principal component analysis."""
