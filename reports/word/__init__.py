"""Writing a document as a Word file, and taking its prose back."""
