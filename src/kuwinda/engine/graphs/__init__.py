"""The carvers of any graph. They make the same draws as those of rows, where they can."""
