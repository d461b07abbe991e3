"""The spreading program's arithmetic, which gives no verdict."""
