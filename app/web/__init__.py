"""The pages, their files and texts, and what guards every request."""
