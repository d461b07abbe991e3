"""Geometry on the ground, and the files that hold it. Its libraries load only once there is a map."""
