"""Plays seeded inputs through `surefoot run`, for Godot to play again and compare."""

import json
import random
import subprocess
from pathlib import Path

BUTTONS = {
    "default": ["jump", "run", "crouch"],
    "arena_shooter": ["jump", "crouch"],
    "competitive_shooter": ["jump", "crouch", "walk"],
    "surf": ["jump", "crouch"],
    "retro_platformer": ["jump", "crouch"],
    "modern_platformer": ["jump", "dash"],
    "traversal_adventure": ["jump", "run", "crouch"],
    "action_rpg": ["jump", "sprint", "roll"],
    "parkour": ["jump", "run", "crouch", "glide"],
    "horse": ["jump", "run", "crouch"],
    "wolf": ["jump", "run", "crouch"],
}
TICKS_PER_INPUT = 30
INPUTS = 30

# A walled yard with stairs, ledges, a roof, a ladder and a pool. Single precision holds each number exactly.
BOXES = [
    {"min": [-8, -4, -8], "max": [3, 0, 8]},
    {"min": [3, -4, -8], "max": [8, -3, 8]},
    {"min": [3, -3, -8], "max": [8, -0.25, 8], "zone": "water"},
    *({"min": [x, -4, -9], "max": [x + 1, 20, 9]} for x in (-9, 8)),
    *({"min": [-9, -4, z], "max": [9, 20, z + 1]} for z in (-9, 8)),
    *({"min": [-2, 0, -8], "max": [1, step / 4, -1 - step * 0.375]} for step in range(1, 9)),
    {"min": [-8, 0, -8], "max": [-2, 3, -3]},
    {"min": [-5, 0, -3], "max": [-2, 3, -2.75], "zone": "climb"},
    {"min": [-8, 0, 0], "max": [-4, 1.25, 3]},
    {"min": [-3, 1.5, 3], "max": [2, 2, 6]},
]


def tables(name: str, entries: list[dict[str, object]]) -> str:
    return "".join(
        f"[[{name}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items()) for entry in entries
    )


def write_runs(surefoot: Path, folder: Path) -> Path:
    runs = []
    for preset, buttons in BUTTONS.items():
        chance = random.Random(preset)
        inputs = [
            {
                "at": index * TICKS_PER_INPUT / 60,
                "move": [chance.randint(-2, 2) / 4, 0.75],
                "yaw": chance.uniform(-180, 180) if index > 1 else 0,
                "hold": [button for button in buttons if chance.random() < 0.3],
            }
            for index in range(INPUTS)
        ]
        scenario = folder / f"{preset}.toml"
        header = f'character = "{preset}"\nspawn = [0, 0, 0]\nseconds = {INPUTS * TICKS_PER_INPUT / 60}\n'
        scenario.write_text(header + tables("box", BOXES) + tables("input", inputs))
        trace = subprocess.run([surefoot, "run", scenario, "--trace", "-"], capture_output=True, text=True, check=True)
        positions = [json.loads(line)["position"] for line in trace.stdout.splitlines()[1:]]
        runs.append({"preset": preset, "inputs": inputs, "trace": positions})
    file = folder / "parity.json"
    file.write_text(json.dumps({"boxes": BOXES, "ticks_per_input": TICKS_PER_INPUT, "runs": runs}))
    return file
