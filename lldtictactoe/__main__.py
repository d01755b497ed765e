from lldtictactoe.cli import main

main()
