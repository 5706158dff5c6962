"""The `cluedose` command: finds the subcommand, runs it, and turns errors into exit codes.

A subcommand is a module here with `add_arguments(parser)` and `run(args) -> int`. Its help can be
said in `parser.get_default("lang")`.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from cluedose.cli.console import argparse_in, tolerate_any_encoding
from cluedose.errors import CluedoseError, Contradiction
from cluedose.words import LANGUAGES, say

COMMANDS = (
    *("deduce", "explain", "arena", "tournament", "puzzle", "worksheets", "unit"),
    *("box", "exercise", "drill", "checkup", "classroom", "site", "assign", "mark", "notebooks"),
)

CONTRADICTION, BAD_INPUT = 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    tolerate_any_encoding()
    lang = _language(words)
    try:
        with argparse_in(lang):
            args = _parser(words, lang).parse_args(words)
        status: int = import_module(f"cluedose.cli.{args.command or 'lab'}").run(args)
        sys.stdout.flush()  # here, so that a closed pipe or a full disk is met below
        return status
    except CluedoseError as error:
        print(error.say(lang), file=sys.stderr)
        return CONTRADICTION if isinstance(error, Contradiction) else BAD_INPUT
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        key = "command.file_failed" if error.filename else "command.system_failed"
        print(say(lang, key, path=error.filename, cause=error.strerror or error), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("\n" + say(lang, "command.interrupted"), file=sys.stderr)
        return INTERRUPTED


def _language(words: list[str]) -> str:
    """The language is needed before the rest is read, to word the help and the complaints."""
    scout = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    scout.add_argument("--lang", nargs="?")
    lang = scout.parse_known_args(words)[0].lang
    return lang if lang in LANGUAGES else LANGUAGES[0]


def _parser(words: list[str], lang: str) -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--lang", choices=LANGUAGES, default=lang, help=say(lang, "command.lang"))
    parser = argparse.ArgumentParser(
        "cluedose", description=say(lang, "command.about"), parents=[shared], allow_abbrev=False
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"cluedose {version('cluedose')}",
        help=say(lang, "command.version"),
    )
    import_module("cluedose.cli.lab").add_arguments(parser)
    commands = parser.add_subparsers(dest="command", title=say(lang, "command.commands"))
    for name in COMMANDS:
        about = say(lang, f"command.does.{name}")
        command = commands.add_parser(
            name, help=about, description=about, parents=[shared], allow_abbrev=False
        )
        command.set_defaults(lang=lang)
        if name in words:  # only then is it imported: some take a second to load
            import_module(f"cluedose.cli.{name}").add_arguments(command)
    return parser
