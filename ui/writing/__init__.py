"""Writing prose: the page that has an outline, and the editor for a passage."""
