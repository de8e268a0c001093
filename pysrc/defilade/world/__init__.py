"""A scene in the terms of the geometry: indexed terrain, figures, distances and light."""
