class DocumentError(ValueError):
    """A file cannot be used. The message names the file, the place and the cause."""

    def __init__(self, name: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{name}, line {line}: {cause}" if line else f"{name}: {cause}")
