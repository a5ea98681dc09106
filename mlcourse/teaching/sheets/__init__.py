"""Make the students' sheet, and the key, from a teacher's master."""
