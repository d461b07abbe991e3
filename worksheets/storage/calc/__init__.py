"""Storage design's arithmetic, which gives no verdict."""
