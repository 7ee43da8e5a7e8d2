"""Plots how many guesses each strategy needs: python guess_counts.py plot.png"""

import sys

import deduce_games as dg
import matplotlib.pyplot as plt

for name in ["first-consistent", "knuth", "entropy", "optimal"]:
    played = dg.strategy(name, pegs=4, colors=6)
    plt.plot(range(1, played.max + 1), played.lengths, marker="o", label=f"{name}: mean {played.mean:.3f}")
plt.xlabel("guesses")
plt.ylabel("secrets")
plt.legend()
plt.savefig(sys.argv[1])
