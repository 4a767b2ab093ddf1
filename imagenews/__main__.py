from imagenews.cli import main

main()
