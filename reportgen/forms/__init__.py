"""From a form's lines to a plan: find what is on it, and decide what goes where."""
