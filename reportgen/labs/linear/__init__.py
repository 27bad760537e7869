"""The linear regression lab: least squares, with inference, diagnostics and stepwise selection."""
