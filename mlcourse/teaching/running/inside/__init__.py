"""What runs in a kernel, beside the student's code. The grader trusts none of it."""
