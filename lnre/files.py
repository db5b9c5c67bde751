"""Opening files, folders, gzip and standard input, and writing files atomically."""

import codecs
import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, TypeAlias

from lnre.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = PathLike | Iterable[PathLike]

CHUNK = 1 << 23
NOT_TEXT = (".doc", ".docx", ".odt", ".ods", ".xls", ".xlsx", ".pdf", ".png", ".epub", ".zip", ".parquet")
MAX_WORD = 1 << 24  # characters in a row without white space


def label(path: PathLike) -> str:
    """What a message calls the file."""
    # The bytes of a name need not be UTF-8, and could then not be printed.
    return "standard input" if path == "-" else os.fspath(path).encode(errors="replace").decode()


def suffix(path: PathLike) -> str:
    """The ending of a file's name, with its dot, in lower case and less `.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def expand(paths: Paths) -> list[str]:
    """The files named, with each folder replaced by the files below it, sorted and less hidden ones."""
    if isinstance(paths, io.IOBase | bytes) or not isinstance(paths, Iterable | os.PathLike):
        raise InputError(
            f"Give the name of a file or folder, or a list of them, not a {type(paths).__name__}."
        )
    files: list[str] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        found = sorted(_walk(os.fspath(path))) if os.path.isdir(path) else [os.fspath(path)]
        if not found:
            raise InputError(f"{path}: the folder holds no files.")
        files += found
    if not files:
        raise InputError("No files were given.")
    return files


def _walk(top: str) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (os.path.join(folder, name) for name in names if not name.startswith("."))


@contextmanager
def open_bytes(path: PathLike) -> Iterator[IO[bytes]]:
    """The bytes of a file, or of standard input for `-`, with gzip undone."""
    if path == "-" and sys.stdin is None:
        raise InputError("Standard input is closed.")
    try:
        opened: Any = nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
    except OSError as error:
        # A whole text is sometimes passed in place of its file's name.
        raise InputError(f"{label(path)[:300]}: {error.strerror}.") from None
    with opened as stream:
        try:
            plain: Any = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
            yield plain
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise InputError(f"{label(path)}: the gzip data are truncated or damaged.") from None


def text_chunks(path: PathLike, encoding: str | None = None, size: int = CHUNK) -> Iterator[str]:
    """A file's text in pieces of about `size` bytes, with `\\n` for every kind of line end.

    A piece ends with a line, or after a space or tab where a line is longer than the piece.
    """
    rest = ""
    for block in _decode(path, encoding or "utf-8", size):
        text = rest + block
        end = len(text) if len(block) == 0 else text.rfind("\n") + 1
        if not end and len(text) >= size:
            end = max(text.rfind(" "), text.rfind("\t")) + 1
        rest = text[end:]
        if len(rest) > MAX_WORD + size:
            raise InputError(f"{label(path)}: over {MAX_WORD:,} characters in a row have no space.")
        if end:
            yield text[:end]


def _decode(path: PathLike, encoding: str, size: int) -> Iterator[str]:
    """Decoded blocks, the last of which alone is empty."""
    try:
        b"".decode(encoding), "a".encode(encoding)
    except LookupError:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, cp1252 or utf-16.") from None
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, at_start = 1, True
    with open_bytes(path) as stream:
        while True:
            data = stream.read(size)
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                line += data.count(b"\n", 0, getattr(error, "start", 0))
                raise _not_text(path, line, encoding) from None
            if "\0" in text:
                raise _not_text(path, line + text.count("\n", 0, text.index("\0")), encoding)
            if text and at_start:
                text, at_start = text.removeprefix("\ufeff"), False
            if text:
                line += text.count("\n")
                yield text
            if not data:
                yield ""
                return


def _not_text(path: PathLike, line: int, encoding: str) -> InputError:
    return InputError(
        f"{label(path)}, line {line}: this is not {encoding} text. If it is a text file, "
        "name its encoding, such as --encoding cp1252 or --encoding utf-16."
    )


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """A file's whole text, with `\\n` for every kind of line end."""
    return "".join(_decode(path, encoding or "utf-8", CHUNK))


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """A temporary path of the same name, which replaces `path` only if the block succeeds."""
    try:
        if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
            yield Path(path)  # a pipe or device cannot be replaced
            return
        target = Path(path).resolve()
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=target.parent) as folder:
            temporary = Path(folder, target.name)
            yield temporary
            if target.exists():
                shutil.copymode(target, temporary)
            temporary.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror or error}.") from None


@contextmanager
def open_output(path: PathLike) -> Iterator[IO[bytes]]:
    """A stream that writes `path` atomically, gzipped if it ends in `.gz`; `-` is standard output."""
    if path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    with atomic(path) as temporary, open(temporary, "wb") as stream:
        if temporary.suffix.lower() != ".gz":
            yield stream
            return
        zipped: Any = gzip.GzipFile(fileobj=stream, mode="wb", compresslevel=6, mtime=0)
        with zipped:
            yield zipped


def write_text(path: PathLike, text: str) -> None:
    """Write UTF-8 text as `open_output` does."""
    with open_output(path) as stream:
        stream.write(text.encode())
