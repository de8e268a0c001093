"""A bare picture's grid, and drafts of its walls.

Lengths here are pixels of a `Sheet`, sixteen to a square, and a pixel's middle is a whole number.
Whatever takes long is a `Job`, which the page runs in slices.
"""
