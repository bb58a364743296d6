def system(oracle, loss="aggrevate", roll_in="greedy", teacher_forcing=0, weight=1):
    """As the imitation criterion takes it."""
    return {
        "oracle": oracle,
        "loss": {"kind": loss, "weight": weight, "temperature": 1},
        "roll_in": {"kind": roll_in},
        "teacher_forcing": teacher_forcing,
        "exploration": {},
    }
