"""The score sheet, blank or filled in, as a PDF to print and as CSV."""
