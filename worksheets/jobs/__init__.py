"""The jobs that a workbook can take on. Each lists its steps, which may draw on any program."""
