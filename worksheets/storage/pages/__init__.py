"""Storage design's pages. Each asks for nothing until the design is used, so typed figures work without them."""
