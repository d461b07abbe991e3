"""The septage program's arithmetic, which gives no verdict."""
