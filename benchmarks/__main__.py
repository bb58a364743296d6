"""`./run bench [NAME...]`"""

from importlib import import_module

import click

from benchmarks.measuring import UnavailableError, describe_machine

NAMES = (
    *("oracle", "store", "phrases", "decoding", "scaling", "training"),
    *("calls", "commands", "rules"),
)


@click.command()
@click.argument("names", type=click.Choice(NAMES), nargs=-1)
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, or all."""
    print(describe_machine())
    for name in names or NAMES:
        try:
            import_module(f"benchmarks.{name}").run()
        except UnavailableError as reason:
            print(f"\nSkipped {name}: {reason}")


main()
