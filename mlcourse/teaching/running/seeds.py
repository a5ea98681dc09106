"""Make code that nobody seeded draw the same numbers in every run."""

import random
from typing import Any

import numpy as np

SEED = 0
seed_as_python_does = random.Random.seed


def seed_everything() -> None:
    """Seed `random` and NumPy, and every generator that is made later without a seed.

    Each such generator still gets numbers of its own, so an answer that ignores its ``seed``
    fails in grading just as it does for the student.
    """
    fresh_seeds = random.Random(SEED)

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_as_python_does(self, fresh_seeds.getrandbits(128) if a is None else a, version)

    shared = random.random.__self__  # type: ignore[attr-defined]
    setattr(random.Random, "seed", seed)  # noqa: B010
    setattr(random, "seed", shared.seed)  # noqa: B010
    # NumPy asks this function for a seed, in default_rng() and in every other generator.
    setattr(np.random.bit_generator, "randbits", fresh_seeds.getrandbits)  # noqa: B010
    random.seed(SEED)
    np.random.seed(SEED)
