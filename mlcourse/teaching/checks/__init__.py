"""Store a homework's checks and its key, and make exercises of them again."""
