"""Reads the C headers, which are the one description from which the C# and JavaScript bindings are generated."""

import re
from dataclasses import dataclass
from pathlib import Path

HEADERS = Path(__file__).resolve().parent / "include" / "surefoot" / "c"

# C's enums have no names, so each is known by the prefix of its constants. These members hold one, and so does
# any member whose comment begins like "An SF_BLEND".
ENUM_MEMBERS = {
    "ability_kind.traits": "TRAIT", "collider.flags": "COLLIDER", "correction.outcome": "CORRECTION",
    "debug_shape.colour": "COLOUR", "debug_shape.form": "DEBUG", "event.type": "EVENT", "hull.shape": "HULL",
    "input.given": "INPUT", "move.flags": "MOVE", "refusal.reason": "REASON", "request.action": "ACTION",
    "request_details.blend": "BLEND", "request_details.stat": "STAT", "setting.type": "SETTING",
    "source.flags": "SOURCE", "body_pose.state": "POSE", "body_pose.gait": "GAIT", "body_pose.stance": "STANCE",
    "camera_input.given": "CAMERA",
}
FLAGS = {"CAMERA", "COLLIDER", "INPUT", "MOVE", "SOURCE", "TRAIT"}


@dataclass
class Variable:
    """A member of a struct, or a parameter of a function."""

    type: str
    name: str
    length: int = 0  # 0 unless it is an array.
    enum: str = ""
    comment: str = ""


@dataclass
class Function:
    name: str
    returns: str
    parameters: list[Variable]
    header: str = ""


@dataclass
class Struct:
    name: str  # Without `sf_`.
    members: list[Variable]
    callbacks: dict[str, Function]  # The signatures of the members whose type is "callback".


@dataclass
class Interface:
    enums: dict[str, dict[str, int]]
    structs: dict[str, Struct]
    functions: list[Function]
    callbacks: dict[str, Function]  # The function types that have a name.
    constants: dict[str, int]


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def function_names(source: str, macro: str) -> list[str]:
    return re.findall(rf"^{macro} [^(]*?(\w+)\(", source, re.MULTILINE)


def read_parameters(text: str) -> list[Variable]:
    return [] if text == "void" else [Variable(*one.rsplit(" ", 1)) for one in " ".join(text.split()).split(", ")]


def read_enum(body: str) -> tuple[str, dict[str, int]]:
    constants = re.findall(r"SF_(\w+) = (\d+)", body)
    prefix = constants[0][0].split("_")[0]
    strip = {"OK": "ERROR_", "FROM": ""}.get(prefix, prefix + "_")
    return prefix, {name.removeprefix(strip).lower(): int(value) for name, value in constants}


def read_struct(name: str, body: str, constants: dict[str, int]) -> Struct:
    struct = Struct(name, [], {})
    body = re.sub(r"^ */\*.*?\*/", "", body, flags=re.DOTALL | re.MULTILINE)
    for declaration, comment in re.findall(r"\s*([^;]+); *(?:/\* (.*?) \*/)?", body):
        if callback := re.fullmatch(r"(.+) \(\*(\w+)\)\((.*)\)", declaration, re.DOTALL):
            struct.members.append(Variable("callback", callback[2]))
            struct.callbacks[callback[2]] = Function(callback[2], callback[1], read_parameters(callback[3]))
            continue
        c_type, declarators = re.findall(r"^((?:const )?\w+\*?) (.+)$", declaration)[0]
        for declarator in declarators.split(", "):
            member, _, length = declarator.rstrip("]").partition("[")
            count = constants.get(length.removeprefix("SF_")) or int(length or 0)
            named = re.match(r"An SF_([A-Z]+)\b", comment)
            enum = ENUM_MEMBERS.get(f"{name}.{member}", named[1] if named else "")
            struct.members.append(Variable(c_type, member, count, enum, comment))
    return struct


def read_interface() -> Interface:
    paths = sorted(HEADERS.rglob("*.h"))
    texts = {path.relative_to(HEADERS).with_suffix("").as_posix(): path.read_text(encoding="utf-8") for path in paths}
    whole = "".join(texts.values())
    code = {header: re.sub(r"/\*.*?\*/|^#.*?$", "", text, flags=re.DOTALL | re.MULTILINE)
            for header, text in texts.items()}
    constants = {name: int(value, 0) for name, value in re.findall(r"#define SF_(\w+) (\d\w*?)u?\n", whole)}
    functions = [Function(name, returns, read_parameters(parameters), header) for header, text in code.items()
                 for returns, name, parameters in re.findall(r"SF_API ([\w *]+?) (sf_\w+)\(([^)]*)\);", text)]
    if len(functions) != sum(text.count("SF_API") for text in code.values()):
        raise ValueError("a header declares a function in a form that interface.py cannot read")
    return Interface(
        enums=dict(read_enum(body) for body in re.findall(r"enum \{(.*?)\};", "".join(code.values()), re.DOTALL)),
        structs={name: read_struct(name, body, constants)
                 for name, body in re.findall(r"typedef struct sf_(\w+) \{(.*?)\} sf_\1;", whole, re.DOTALL)},
        functions=functions,
        callbacks={name: Function(name, returns, read_parameters(parameters))
                   for returns, name, parameters in re.findall(r"typedef (\w+) \(\*(sf_\w+)\)\(([^)]*)\);", whole)},
        constants=constants,
    )
