from stvith.cli import main

main()
