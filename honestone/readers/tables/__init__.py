"""Tables from delimited text, Parquet, JSON Lines and workbooks, and the numbers and times in their cells."""
