"""Read a text file, in the encoding that its owner names."""

from pathlib import Path

from rnnbook.errors import InputError

MAX_FILE_BYTES = 50_000_000


def read_text(path: str | Path, encoding: str = "utf-8") -> str:
    """Return a file's text, without a byte-order mark and with ``\\n`` ending each line.

    The encoding is never guessed, because a wrong guess trains a model on rubbish in silence.
    """
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB")

    advice = "name its encoding with --encoding, such as gbk, utf-16 or windows-1252"
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise InputError(f"{encoding!r} is not the name of a text encoding") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not {encoding} text: {advice}") from error
    if "\0" in text:  # UTF-16 without a byte-order mark can pass for UTF-8
        raise InputError(f"{path} has NUL bytes, so it is not {encoding} text: {advice}")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
