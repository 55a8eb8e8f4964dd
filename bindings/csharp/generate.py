"""Writes the raw part of the C# binding from the C headers. With --check, fails if that is out of date."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parent / "c" / "include" / "surefoot" / "c"
TOP = "// Made by generate.py from the C headers, which document it. Do not edit.\n"

# Names that UnityEngine, Godot or System have too are avoided.
STRUCTS = {
    "animator": "AnimatorValues", "axis": "InputAxis", "bounds": "Bounds3", "collider": "ColliderInfo",
    "event": "CharacterEvent", "input": "TickInput", "motion": "TickMotion", "move": "MoveResult",
    "plane": "Plane3", "pose": "Pose3", "space": "HostSpace",
}
# By the prefix of their constants.
ENUMS = {
    "ACTION": "RequestAction", "COLLIDER": "ColliderFlags", "COLOUR": "Colour", "CORRECTION": "Outcome",
    "DEBUG": "DebugForm", "EVENT": "EventKind", "HULL": "HullShape", "INPUT": "InputFlags", "LIST": "NameList",
    "MOVE": "MoveFlags", "REASON": "Reason", "SETTING": "SettingType", "SOURCE": "SourceFlags",
    "TRAIT": "TraitFlags", "VALUE": "ValueKind", "OK": "Status", "FROM": "Way",
    "STATE": "AnimatorState", "INDEX": "AnimatorIndex", "STAT": "Stat", "BLEND": "Blend",
}
ENUM_MEMBERS = {
    "ability_kind.traits": "TraitFlags", "collider.flags": "ColliderFlags", "correction.outcome": "Outcome",
    "debug_shape.colour": "Colour", "debug_shape.form": "DebugForm", "event.type": "EventKind",
    "hull.shape": "HullShape", "input.given": "InputFlags", "move.flags": "MoveFlags", "refusal.reason": "Reason",
    "request.action": "RequestAction", "setting.type": "SettingType", "source.flags": "SourceFlags",
    "request_details.stat": "Stat", "request_details.blend": "Blend",
}
ENUM_PARAMETERS = {"action": "RequestAction", "list": "NameList", "stat": "Stat", "way": "Way"}
SCALARS = {
    "double": "double", "float": "float", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong", "uint8_t": "byte",
    "sf_bool": "int", "sf_name": "uint", "sf_status": "Status", "void": "void",
}
ARRAYS_OF_STRUCTS = {"planes", "poses"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def struct_name(c_name: str) -> str:
    return STRUCTS.get(c_name[3:], pascal(c_name[3:]))


def enum(body: str) -> str:
    constants = re.findall(r"SF_(\w+) = (\d+)", body)
    prefix = constants[0][0].split("_")[0]
    name = ENUMS[prefix]
    strip = {"OK": "ERROR_", "FROM": ""}.get(prefix, prefix + "_")
    lines = [f"    {pascal(constant.removeprefix(strip))} = {value},\n" for constant, value in constants]
    return ("[Flags]\n" if name.endswith("Flags") else "") + f"public enum {name}\n{{\n{''.join(lines)}}}\n"


def member(owner: str, c_type: str, declarator: str) -> list[str]:
    name, _, length = declarator.rstrip("]").partition("[")
    field = pascal(name)
    if c_type == "char":
        return [f"[MarshalAs(UnmanagedType.ByValArray, SizeConst = {length})] internal byte[] {name};",
                f"public string {field} => Native.Text({name});"]
    if c_type == "sf_bool":
        return [f"int {name};", f"public bool {field} {{ get => {name} != 0; set => {name} = value ? 1 : 0; }}"]
    if c_type == "const char*":
        return [f"internal IntPtr {name};", f"public string {field} => Native.Text({name});"]
    if c_type.endswith("*"):
        return [f"public IntPtr {field};"]
    own = "Name" if c_type == "sf_name" else SCALARS.get(c_type) or struct_name(c_type)
    own = ENUM_MEMBERS.get(f"{owner[3:]}.{name}", own)
    if not length:
        return [f"{'internal' if name == 'reserved' else 'public'} {own} {field};"]
    # One field for each item: an array would be allocated on every call, and a fixed buffer is unsafe code.
    count = 8 if length == "SF_MAX_NAMES" else int(length)
    return [f"public {own} {', '.join(f'{field}{i}' for i in range(count))};"]


def struct(name: str, body: str) -> str:
    lines: list[str] = []
    for declaration in filter(None, (" ".join(text.split()) for text in body.split(";"))):
        if callback := re.search(r"\(\*(\w+)\)", declaration):
            lines.append(f"public IntPtr {pascal(callback[1])};")
        elif parts := re.fullmatch(r"((?:const )?\w+\*?) (.+)", declaration):
            lines += [line for one in parts[2].split(", ") for line in member(name, parts[1], one)]
    own = struct_name(name)
    if "uint32_t size;" in body:
        lines.append(f"public static readonly uint NativeSize = (uint)Marshal.SizeOf(typeof({own}));")
    return f"public partial struct {own}\n{{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def parameter(text: str, structs: set[str]) -> str:
    c_type, name = text.rsplit(" ", 1)
    base = c_type.replace("const", "").replace("*", "").strip()
    is_out = name.startswith("out") or name == "degrees"
    if "*" not in c_type:
        own = ENUM_PARAMETERS.get(name) or SCALARS.get(base, "IntPtr")
    elif base == "char":
        own = "IntPtr[]" if c_type.count("*") == 2 else "[MarshalAs(Utf8)] string"
        own = "IntPtr" if name == "detail" else own  # It is kept beyond the call.
    elif base in structs:
        own = f"[In, Out] {struct_name(base)}[]" if name in ARRAYS_OF_STRUCTS else f"ref {struct_name(base)}"
    elif base not in SCALARS or name == "user":
        own = "out IntPtr" if c_type.endswith("**") else "IntPtr"
    elif is_out:
        own = f"{'ref' if name == 'degrees' else 'out'} {SCALARS[base]}"
    else:
        own = ("" if "const" in c_type else "[In, Out] ") + ("byte" if base == "void" else SCALARS[base]) + "[]"
    return f"{own} {'result' if name == 'out' else name}"


def function(returns: str, name: str, parameters: str, structs: set[str]) -> str:
    given = [] if parameters == "void" else " ".join(parameters.split()).split(", ")
    return ("    [DllImport(Library, CallingConvention = Cdecl)] public static extern "
            f"{SCALARS.get(returns, 'IntPtr')} {name}({', '.join(parameter(one, structs) for one in given)});\n")


def wrap(parts: list[str]) -> str:
    body = "".join(f"    {line}\n" if line else "\n" for line in "\n".join(parts).splitlines())
    return f"{TOP}using System;\nusing System.Runtime.InteropServices;\n\nnamespace Surefoot\n{{\n{body}}}\n"


def generate() -> dict[str, str]:
    source = "".join(path.read_text(encoding="utf-8") for path in sorted(HEADERS.glob("*.h")))
    source = re.sub(r"/\*.*?\*/|^#.*?$", "", source, flags=re.DOTALL | re.MULTILINE)
    structs = dict(re.findall(r"typedef struct (\w+) \{(.*?)\} \1;", source, re.DOTALL))
    functions = [function(returns, name, parameters, set(structs))
                 for returns, name, parameters in re.findall(r"SF_API ([\w *]+?) (sf_\w+)\(([^)]*)\);", source)]
    return {
        "Enums.g.cs": wrap([enum(body) for body in re.findall(r"enum \{(.*?)\};", source, re.DOTALL)]),
        "Structs.g.cs": wrap([struct(name, body) for name, body in structs.items()]),
        "Native.g.cs": wrap(["public static partial class Native\n{\n" + "".join(functions) + "}\n"]),
    }


def main() -> int:
    for name, text in generate().items():
        path = HERE / "Surefoot" / name
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run python3 {__file__}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
