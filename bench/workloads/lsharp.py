"""Has AALpy's L# learn the machine on standard input with a perfect oracle, and prints the number of states."""

import importlib
import json
import sys


def main() -> None:
    aalpy = importlib.import_module("aalpy")
    states: dict[str, dict[int, tuple[int, str]]] = {}
    for source, one, output, target in json.load(sys.stdin):
        states.setdefault(f"s{source}", {})[one] = (output, f"s{target}")
    machine = aalpy.MealyMachine.from_state_setup(states)
    inputs = list(states["s0"])
    component = aalpy.AutomatonSUL(machine)
    oracle = aalpy.PerfectKnowledgeEqOracle(inputs, component, machine)
    algorithms = importlib.import_module("aalpy.learning_algs")
    print(algorithms.run_Lsharp(inputs, component, oracle, "mealy", print_level=0).size)


if __name__ == "__main__":
    main()
