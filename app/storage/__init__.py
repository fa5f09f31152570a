"""What the database keeps: players, their settings and their games."""
