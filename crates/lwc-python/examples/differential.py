"""Follows Speck32/64's best known trail from 0211/0a04 to 850a/9520, and plots its probability.

Its published probability, over six rounds, is 2^-13. With matplotlib installed, run:

    python crates/lwc-python/examples/differential.py differential.svg
"""

import argparse
import math

import matplotlib.pyplot as plt

from lwc_ciphers import Cipher

START = (0x0211, 0x0A04)

# The difference after each round, and the trail's weight so far.
TRAIL = [
    ((0x2800, 0x0010), 4),
    ((0x0040, 0x0000), 6),
    ((0x8000, 0x8000), 6),
    ((0x8100, 0x8102), 7),
    ((0x8000, 0x840A), 9),
    ((0x850A, 0x9520), 13),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("plot", help="the file to draw in, such as differential.svg")
    plot = parser.parse_args().plot

    rounds, measured = range(1, len(TRAIL) + 1), []
    for count, ((x, y), weight) in zip(rounds, TRAIL, strict=True):
        result = Cipher("speck32/64", count).differential(START, (x, y), pairs=2**28, seed=1)
        low, estimate, high = map(math.log2, (result.low, result.estimate, result.high))
        print(f"round {count}: {x:04x}/{y:04x} 2^{estimate:.2f} ({low:.2f} to {high:.2f}), trail 2^-{weight}")
        measured.append(result.estimate)

    plt.plot(rounds, [2.0**-weight for _, weight in TRAIL], label="the published trail")
    plt.plot(rounds, measured, "o", label="measured on $2^{28}$ pairs")
    plt.yscale("log", base=2)
    plt.title("Speck32/64 from the difference 0211/0a04")
    plt.xlabel("rounds")
    plt.ylabel("probability")
    plt.legend()
    plt.savefig(plot)


if __name__ == "__main__":
    main()
