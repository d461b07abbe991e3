"""Fields, their soil and crops, and what is applied to them."""
