"""What the labs that predict a number share."""
