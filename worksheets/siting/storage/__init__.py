"""Storage design: what goes in, what each structure holds, and the calculation that an engineer seals."""
