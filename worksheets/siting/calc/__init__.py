"""The siting program's arithmetic, which gives no verdict."""
