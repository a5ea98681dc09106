"""Mark a class: find the submissions, and write the marks and the feedback."""
