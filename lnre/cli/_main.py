"""Finds the commands of a package, runs one, and turns what goes wrong into a message and an exit code.

A command is a module with a docstring (a summary line, then details), `arguments(parser)` and `run(args)`.
"""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from lnre import progress
from lnre.errors import InputError

OUTPUT_OPTIONS = ("output", "plot")


def dispatch(package: str, argv: Sequence[str] | None) -> int:
    """Run the command of `package` that `argv` names."""
    argv = list(sys.argv[1:] if argv is None else argv)
    program = package.partition(".")[0]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        args = _parser(package, program, argv).parse_args(argv or ["--help"])
        _protect_inputs(args)
        progress.shown.set(sys.stderr.isatty())
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        _silence_stdout()
        return 141  # as if ended by SIGPIPE
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError, MemoryError) as error:
        print(f"{program}: {str(error) or 'not enough memory.'}", file=sys.stderr)
        if isinstance(error, OSError):
            _silence_stdout()
        return 1
    return 0


def _silence_stdout() -> None:
    """Keep Python from failing again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version

        print(parser.prog, version("lnre"))
        parser.exit()


def _parser(package: str, program: str, argv: list[str]) -> argparse.ArgumentParser:
    root = import_module(package)
    layout: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
    parser = argparse.ArgumentParser(program, description=root.__doc__, **layout)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    modules = [m.name for m in pkgutil.iter_modules(root.__path__) if not m.name.startswith("_")]
    # Only the command asked for is imported, for a quick start.
    for name in [name for name in modules if [name.replace("_", "-")] == argv[:1]] or modules:
        module = import_module(f"{package}.{name}")
        about = module.__doc__ or ""
        summary = about.partition("\n")[0].replace("%", "%%")
        command = commands.add_parser(name.replace("_", "-"), help=summary, description=about, **layout)
        module.arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _protect_inputs(args: argparse.Namespace) -> None:
    """Refuse to write over a file that the same command reads."""
    given = vars(args)
    outputs = [given[key] for key in OUTPUT_OPTIONS if given.get(key) and os.path.isfile(given[key])]
    for key, value in given.items():
        for path in value if isinstance(value, list) else [value]:
            is_input = key not in OUTPUT_OPTIONS and isinstance(path, str | os.PathLike)
            if is_input and any(os.path.isfile(path) and os.path.samefile(path, out) for out in outputs):
                raise InputError(f"{path} is both input and output. Choose another name for the output.")
