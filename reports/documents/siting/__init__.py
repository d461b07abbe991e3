"""The siting application and its five worksheets, as documents."""
