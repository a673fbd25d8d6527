"""Files to typed tables: load every cell as text, find the table among the cells, then type whole columns."""
