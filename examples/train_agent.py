"""Trains a Speed Clue agent with scikit-learn, until it beats two `random` bots beyond chance.

The agent knows no logic. From its own games, it learns how likely a card is to be in the envelope, given what its
observation says of that card. It asks for the likeliest cards, and accuses when it is nearly sure.

    pip install ".[envs]" scikit-learn && python examples/train_agent.py
"""

import math

import numpy as np
from deduce_games import envs
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

GAMES_IN_A_ROUND = 150
ROUNDS = 10
SURE_ENOUGH = 0.9
SIGNIFICANCE = 0.001
KINDS = [slice(0, 6), slice(6, 12), slice(12, 21)]
ACTION_CARDS = {
    number: name.split(" ", 1)[1].split(", ")
    for number, name in enumerate(envs.ACTIONS)
    if name.startswith(("suggest", "accuse"))
}
ACCUSATIONS = {number for number in ACTION_CARDS if envs.ACTIONS[number].startswith("accuse")}

Floats = NDArray[np.float64]


def features(observation: NDArray[np.int8]) -> Floats:
    """For each card: in our hand, and how many seats lack it, were seen with it, and named it. See docs/python.md."""
    tokens = observation[47 : 47 + 6 * 77].reshape(6, 77)[:, 14:].reshape(6, 3, 21)
    return np.vstack([observation[26:47], tokens.sum(axis=0)]).T.astype(np.float64)


def act(
    model: LogisticRegression | None,
    seen: Floats,
    legal: list[int],
    cards: list[str],
    rng: np.random.Generator,
) -> int:
    """Without a model, any choice but an accusation."""
    if model is None:
        return int(rng.choice([number for number in legal if number not in ACCUSATIONS]))
    odds = np.exp(model.decision_function(seen))
    chance = dict(zip(cards, np.concatenate([odds[kind] / odds[kind].sum() for kind in KINDS]), strict=True))

    def worth(number: int) -> float:
        if number not in ACTION_CARDS:
            return SURE_ENOUGH
        return float(math.prod(chance[card] for card in ACTION_CARDS[number]))

    return max(legal, key=worth)


def play_round(
    model: LogisticRegression | None, first_seed: int, inputs: list[Floats], labels: list[bool]
) -> int:
    """Adds what was seen to `inputs` and `labels`, and gives the number of wins."""
    wins, rng = 0, np.random.default_rng(first_seed)
    tables = [
        envs.clue_env("speed", 3, {other: "random" for other in range(3) if other != seat})
        for seat in range(3)
    ]
    for seed in range(first_seed, first_seed + GAMES_IN_A_ROUND):
        env = tables[seed % 3]
        env.reset(seed=seed)
        cards = [card for kind in env.match.view().ask["cards"] for card in kind]
        while env.match.seat is not None:
            observed = env.observe(env.agent_selection)
            seen = features(observed["observation"])
            inputs.extend(seen)
            labels.extend(card in (env.match.solution or []) for card in cards)
            env.step(act(model, seen, np.flatnonzero(observed["action_mask"]).tolist(), cards, rng))
        wins += env.match.winner == seed % 3
    return wins


def main() -> None:
    inputs: list[Floats] = []
    labels: list[bool] = []
    play_round(None, 0, inputs, labels)
    for number in range(1, ROUNDS + 1):
        model = LogisticRegression(C=100, max_iter=500).fit(np.array(inputs), labels)
        wins, games = play_round(model, number * GAMES_IN_A_ROUND, inputs, labels), GAMES_IN_A_ROUND
        # How often a player no better than its two rivals would win so many of these new games.
        by_chance = (
            sum(math.comb(games, won) * 2 ** (games - won) for won in range(wins, games + 1)) / 3**games
        )
        print(f"Round {number}: {wins} wins in {games} games, p = {by_chance:.2g}")
        if by_chance < SIGNIFICANCE:
            print("It beats `random` beyond chance.")
            return
    raise SystemExit("It did not beat `random` beyond chance.")


if __name__ == "__main__":
    main()
