"""What is worked out from a scene, under any rules: indexed terrain, figures and light."""
