"""Exit codes, and the errors that end a command with a message instead of a traceback."""

EXIT_OK = 0
EXIT_WRONG = 1
EXIT_USAGE = 2
EXIT_OPENCL = 3
EXIT_INTERRUPTED = 130


class CourseError(Exception):
    """Bad usage or input, unless `exit_code` says otherwise."""

    def __init__(self, message: str, exit_code: int = EXIT_USAGE) -> None:
        super().__init__(message)
        self.exit_code = exit_code
