from korrektur.cli.app import main

main()
