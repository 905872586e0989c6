"""`python -m tui_mdp`."""

from tui_mdp.cli.main import main

main()
