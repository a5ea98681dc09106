"""Judge a pipeline, a search, a nested validation and a threshold by how they behave."""
