"""`kuwinda serve`, which starts the web page's server."""

import click

DEFAULT_PORT = 8642


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="NUMBER",
    help="The port to listen on; 0 takes any free one.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The address to listen on; 0.0.0.0 lets other machines in.",
)
@click.option("--no-browser", is_flag=True, help="Print the page's address, but do not open it.")
def command(port: int, host: str, no_browser: bool) -> None:
    """Make, watch, play and print mazes in a web page.

    \b
    Examples:
      kuwinda serve
      kuwinda serve --port 9000 --no-browser
    """
    from ..server.serving import serve

    serve(host, port, open_browser=not no_browser)
