"""Writes the raw part of the C# binding from the C headers. With --check, fails if that is out of date, or if
no class offers one of the C functions."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "c"))
from interface import FLAGS, Function, Struct, Variable, pascal, read_interface  # noqa: E402

C = read_interface()
TOP = "// Made by generate.py from the C headers, which document it. Do not edit.\n"

# Names that UnityEngine, Godot or System have too are avoided.
STRUCTS = {
    "animator": "AnimatorValues", "axis": "InputAxis", "bounds": "Bounds3", "collider": "ColliderInfo",
    "event": "CharacterEvent", "input": "TickInput", "motion": "TickMotion", "move": "MoveResult",
    "plane": "Plane3", "pose": "Pose3", "space": "HostSpace",
}
# An enum is named after the prefix of its constants, unless it is listed here.
ENUMS = {prefix: pascal(prefix) + "Flags" * (prefix in FLAGS) for prefix in C.enums} | {
    "ACTION": "RequestAction", "CORRECTION": "Outcome", "DEBUG": "DebugForm", "EVENT": "EventKind", "FROM": "Way",
    "HULL": "HullShape", "INDEX": "AnimatorIndex", "LIST": "NameList", "OK": "Status", "SETTING": "SettingType",
    "POSE": "PoseState", "STATE": "AnimatorState", "VALUE": "ValueKind", "CLIP": "ClipRole",
    "FOLLOW": "FollowStatus", "LINK": "LinkKind", "NAV": "NavReason", "ANIMAL": "AnimalGait",
}
ENUM_PARAMETERS = {"action": "RequestAction", "list": "NameList", "role": "ClipRole", "stat": "Stat", "way": "Way"}
SCALARS = {
    "double": "double", "float": "float", "int32_t": "int", "uint32_t": "uint", "uint64_t": "ulong", "uint8_t": "byte",
    "sf_bool": "int", "sf_name": "uint", "sf_status": "Status", "void": "void",
}
ARRAYS_OF_STRUCTS = {"legs", "planes", "points", "poses"}
# Null has a meaning for one parameter of each of these, so each has a second form that takes a pointer there.
OPTIONAL = {
    "sf_crowd_sweep": "hull", "sf_crowd_history_sweep": "hull", "sf_interpolator_sweep": "hull",
    "sf_character_predict": "input", "sf_presenter_create": "proportions", "sf_solve_two_bones": "pole",
}
# These are in Native alone.
NOT_NEEDED = {
    "sf_api_version": "The source and the library come from one release.",
    "sf_clip_role_name": "The enum has the names.",
    "sf_context_request": "sf_context_request_with does the same, and more.",
    "sf_event_type_name": "The enum has the names.",
    "sf_pose_state_name": "The enum has the names.",
    "sf_reason_name": "The enum has the names.",
    "sf_shape_create_height_field": "sf_shape_create_height_grid does the same, and more.",
}


def struct_name(name: str) -> str:
    return STRUCTS.get(name, pascal(name))


def enum(prefix: str, constants: dict[str, int]) -> str:
    lines = [f"    {pascal(constant)} = {value},\n" for constant, value in constants.items()]
    return "[Flags]\n" * (prefix in FLAGS) + f"public enum {ENUMS[prefix]}\n{{\n{''.join(lines)}}}\n"


def member(given: Variable) -> list[str]:
    # The @ keeps a name such as `field` from being read as a keyword.
    name, shown = "@" + given.name, pascal(given.name)
    if given.type == "char":
        return [f"[MarshalAs(UnmanagedType.ByValArray, SizeConst = {given.length})] internal byte[] {name};",
                f"public string {shown} => Native.Text({name});"]
    if given.type == "sf_bool":
        return [f"int {name};", f"public bool {shown} {{ get => {name} != 0; set => {name} = value ? 1 : 0; }}"]
    if given.type == "const char*":
        return [f"internal IntPtr {name};", f"public string {shown} => Native.Text({name});"]
    if given.type == "callback" or given.type.endswith("*"):
        return [f"public IntPtr {shown};"]
    own = "Name" if given.type == "sf_name" else SCALARS.get(given.type) or struct_name(given.type[3:])
    own = ENUMS.get(given.enum, own)
    if not given.length:
        return [f"{'internal' if given.name == 'reserved' else 'public'} {own} {shown};"]
    # One field for each item: an array would be allocated on every call, and a fixed buffer is unsafe code.
    items = [f"{shown}{i}" for i in range(given.length)]
    cases = [f"        case {i}: return {item};" for i, item in enumerate(items)]
    return [f"public {own} {', '.join(items)};", f"public {own} {shown}At(int index)", "{", "    switch (index)", "    {",
            *cases, "        default: throw new ArgumentOutOfRangeException(nameof(index));", "    }", "}"]


def struct(given: Struct) -> str:
    own, lines = struct_name(given.name), [line for one in given.members for line in member(one)]
    if given.members[0].name == "size":
        lines.append(f"public static readonly uint NativeSize = (uint)Marshal.SizeOf<{own}>();")
    return f"public partial struct {own}\n{{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def parameter(given: Variable) -> str:
    c_type, name = given.type, given.name
    base = c_type.replace("const", "").replace("*", "").strip()
    is_out = name.startswith("out") or name == "degrees"
    if "*" not in c_type:
        own = ENUM_PARAMETERS.get(name) or SCALARS.get(base, "IntPtr")
    elif base == "char":
        own = "IntPtr[]" if c_type.count("*") == 2 else "[MarshalAs(Utf8)] string"
        own = "IntPtr" if name == "detail" else own  # It is kept beyond the call.
    elif base[3:] in C.structs:
        own = f"[In, Out] {struct_name(base[3:])}[]" if name in ARRAYS_OF_STRUCTS else f"ref {struct_name(base[3:])}"
    elif base not in SCALARS or name == "user":
        own = "out IntPtr" if c_type.endswith("**") else "IntPtr"
    elif is_out:
        own = f"{'ref' if name == 'degrees' else 'out'} {SCALARS[base]}"
    else:
        own = ("" if "const" in c_type else "[In, Out] ") + ("byte" if base == "void" else SCALARS[base]) + "[]"
    return f"{own} {'result' if name == 'out' else name}"


def function(given: Function) -> str:
    line = ("    [DllImport(Library, CallingConvention = Cdecl)] public static extern "
            f"{SCALARS.get(given.returns, 'IntPtr')} {given.name}({', '.join(map(parameter, given.parameters))});\n")
    optional = OPTIONAL.get(given.name)
    return line + re.sub(rf"ref \w+ {optional}\b", f"IntPtr {optional}", line) if optional else line


def wrap(parts: list[str]) -> str:
    body = "".join(f"    {line}\n" if line else "\n" for line in "\n".join(parts).splitlines())
    return f"{TOP}#pragma warning disable 649 // The native library assigns these fields.\nusing System;\nusing System.Runtime.InteropServices;\n\nnamespace Surefoot\n{{\n{body}}}\n"


def generate() -> dict[str, str]:
    return {
        "Enums.g.cs": wrap([enum(prefix, constants) for prefix, constants in C.enums.items()]),
        "Structs.g.cs": wrap(list(map(struct, C.structs.values()))),
        "Native.g.cs": wrap(["public static partial class Native\n{\n" + "".join(map(function, C.functions)) + "}\n"]),
    }


def unwrapped() -> list[str]:
    paths = [path for path in (HERE / "Surefoot").glob("*.cs") if not path.name.endswith(".g.cs")]
    code = re.sub(r"//.*", "", "".join(path.read_text(encoding="utf-8") for path in paths))
    return sorted({function.name for function in C.functions} - set(re.findall(r"sf_\w+", code)) - set(NOT_NEEDED))


def main() -> int:
    for name, text in generate().items():
        path = HERE / "Surefoot" / name
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run python3 {__file__}", file=sys.stderr)
            return 1
    if "--check" in sys.argv and (missing := unwrapped()):
        print(f"no C# class calls these functions: {', '.join(missing)}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
