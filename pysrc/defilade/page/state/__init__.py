"""What the page knows besides the scene, in small parts. None of it is undone."""
