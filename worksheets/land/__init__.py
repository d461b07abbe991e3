"""What the programs that spread on land share: fields, soil tests, crops, and totals on the same ground."""
