"""Set the accuracy that an analysis claims against the accuracy that its model has in use."""
