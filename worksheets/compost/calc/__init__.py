"""The compost program's arithmetic, which gives no verdict."""
