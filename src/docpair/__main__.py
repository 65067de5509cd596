import gc
import sys

from docpair.cli import main


def run() -> None:
    status = main()
    # The collection at exit would look through every object, only to free memory that the system takes back anyway.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
