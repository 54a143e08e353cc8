"""Tables: CSV, TSV and JSON."""
