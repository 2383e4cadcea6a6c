"""The package's one exception."""


class Error(ValueError):
    """A refusal, which changed nothing.

    `code` is the protocol's error code, such as "illegal-move". `cause` is the protocol's word for why an action,
    a FEN or a variant's name was refused, such as "occupied", or else None.
    """

    def __init__(self, code: str, message: str, cause: str | None = None) -> None:
        super().__init__(code, message, cause)
        self.code = code
        self.message = message
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
