"""Writes the glTF and Quake 3 seeds, which the tests of the level readers use too."""

import base64
import itertools
import json
import struct
import zipfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Point = tuple[float, float, float]


def model() -> tuple[dict[str, Any], bytes]:
    """The cube from (0, 0, 0) to (1, 1, 1), placed as a floor, a ladder, a pool and so on."""
    corners = b"".join(struct.pack("<3f", *corner) for corner in itertools.product((0, 1), repeat=3))
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    indices = bytes(index for a, b, c, d in quads for index in (a, b, c, a, c, d))
    nodes = [
        {"name": "Floor-col", "mesh": 0, "translation": [-5, -1, -5], "scale": [10, 1, 10]},
        {"name": "Bush", "mesh": 0, "translation": [0, 50, 0]},
        {"name": "Sky-noimp", "children": [3]},
        {"name": "Cloud-col", "mesh": 0, "translation": [0, 90, 0]},
        {"name": "Props", "extras": {"layer": "props", "tags": ["ledge"]}, "children": [5]},
        {"name": "Crate-colonly.001", "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1]},
        {"name": "Pool", "mesh": 0, "translation": [-4, 0, 0], "extras": {"zone": "water"}},
        {"name": "Spawn", "translation": [1, 0, 2], "rotation": [0, 0.7071067811865476, 0, 0.7071067811865476]},
        {"name": "Ice", "mesh": 1, "translation": [0, 0, -4], "extras": {"collider": "convex", "friction": 0.1}},
    ]
    sparse = {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}}
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, 1, 2, 4, 6, 7, 8]}],
        "nodes": nodes,
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]},
            {"primitives": [{"attributes": {"POSITION": 2}, "mode": 5}]},
        ],
        "materials": [{"name": "stone"}],
        "images": [{"uri": "missing.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "sparse": sparse},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 96, "byteStride": 12},
            {"buffer": 0, "byteOffset": 96, "byteLength": 36},
        ],
        "buffers": [{"byteLength": 132}],
    }, corners + indices


def write_gltf() -> None:
    root, data = model()
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    (HERE / "gltf/yard.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    root["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    (HERE / "gltf/yard.gltf").write_text(json.dumps(root) + "\n")


ENTITIES = """{ "classname" "worldspawn" }
{ "classname" "info_player_deathmatch" "origin" "0 0 24" "angle" "90" }
{ "classname" "trigger_push" "model" "*1" "target" "apex" }
{ "classname" "target_position" "targetname" "apex" "origin" "100 0 224" }
{ "classname" "trigger_hurt" "model" "*2" "dmg" "1000" }
\0"""


def write_bsp() -> None:
    """A floor, a player clip, water, decoration, a jump pad, a kill volume and one curved patch."""
    contents = {"floor": 0x1, "clip": 0x10000, "water": 0x20, "fog": 0x40}
    boxes: list[tuple[Point, Point, int]] = [
        ((-200, -200, -10), (200, 200, 0), 0),
        ((-200, -200, 0), (-190, 200, 100), 1),
        ((-150, -150, 0), (-100, -100, 50), 2),
        ((-50, -50, 0), (50, 50, 900), 3),
        ((80, -20, 0), (120, 20, 8), 3),
        ((-300, -300, -200), (300, 300, -100), 3),
    ]
    lumps = [b""] * 17
    lumps[0] = ENTITIES.encode()
    lumps[1] = b"".join(struct.pack("<64s2I", name.encode(), 0, flags) for name, flags in contents.items())
    for number, (low, high, shader) in enumerate(boxes):
        lumps[8] += struct.pack("<3I", 6 * number, 6, shader)
        for side, (axis, sign) in enumerate(itertools.product(range(3), (-1, 1))):
            normal = [sign if axis == other else 0 for other in range(3)]
            lumps[2] += struct.pack("<4f", *normal, high[axis] if sign > 0 else -low[axis])
            lumps[9] += struct.pack("<2I", 6 * number + side, shader)
    lumps[7] = b"".join(struct.pack("<24x4I", *ranges) for ranges in [(0, 1, 0, 4), (0, 0, 4, 1), (0, 0, 5, 1)])
    for y, x in itertools.product((100, 140, 180), (-40, 0, 40)):
        lumps[10] += struct.pack("<3f32x", x, y, 40 if x == 0 else 0)
    lumps[13] = struct.pack("<5I76x2I", 0, 0, 2, 0, 9, 3, 3)
    offsets = itertools.accumulate((len(lump) for lump in lumps), initial=8 + 8 * len(lumps))
    table = b"".join(struct.pack("<2I", offset, len(lump)) for offset, lump in zip(offsets, lumps))
    data = b"IBSP" + struct.pack("<I", 46) + table + b"".join(lumps)
    (HERE / "bsp/yard.bsp").write_bytes(data)
    with zipfile.ZipFile(HERE / "bsp/yard.pk3", "w") as archive:
        archive.writestr(zipfile.ZipInfo("maps/Yard.BSP"), data, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    write_gltf()
    write_bsp()
