from structominer.tables.column import TableRow

__all__ = ["TableRow"]
