"""generate.py FOLDER: writes the raw part of the JavaScript binding from the C headers.

src/wasm/api.g.ts gets the enums, the layouts, a reader and a writer for each struct, and the type of each function.
FOLDER gets what the WebAssembly build needs: each module's exports, and assertions that the layouts are right.
"""

import json
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "c"))
from interface import FLAGS, Function, Struct, Variable, function_names, pascal, read_interface  # noqa: E402

C = read_interface()
MODULES = json.loads((HERE / "modules.json").read_text(encoding="utf-8"))

# An enum is named after the prefix of its constants, unless it is listed here.
ENUMS = {prefix: pascal(prefix) + "Flag" * (prefix in FLAGS) for prefix in C.enums} | {
    "CORRECTION": "Outcome", "DEBUG": "DebugForm", "EVENT": "EventType", "FROM": "Way", "HULL": "HullShape",
    "INDEX": "AnimatorIndex", "LIST": "NameList", "OK": "Status", "SETTING": "SettingType",
    "POSE": "PoseState", "STATE": "AnimatorState", "TRAIT": "Trait", "VALUE": "ValueKind", "CLIP": "ClipRole",
    "FOLLOW": "FollowStatus", "LINK": "LinkKind", "NAV": "NavReason", "ANIMAL": "AnimalGait",
}
# These stay numbers in JavaScript. The others are words, spelt as in C++.
NUMBERED = FLAGS | {"FROM", "INDEX", "LIST", "OK", "STATE", "VALUE"}
SIZES = {"double": 8, "uint64_t": 8, "char": 1, "uint8_t": 1}
# The TypeScript type, and the names of the functions in members.ts that read and write it.
SCALARS = {
    "double": ("number", "F64"), "float": ("number", "F32"), "int32_t": ("number", "I32"),
    "uint32_t": ("number", "U32"), "sf_bool": ("boolean", "Bool"), "sf_name": ("string", "Name"),
    "const char*": ("string", "Text"), "char": ("string", "Chars"),
}
# All ones in these means "none", which JavaScript reads as `undefined`.
OPTIONAL_IDS = {"collider", "ignored", "link", "other", "pushed_by"}
COUNTS = {"move.contacts": "contact_count", "filter.ignored": "ignored_count"}
HIDDEN = {"hit.found", "move.contact_count", "filter.ignored_count", "setting.length"}
# values.ts writes these, because it accepts several forms of each.
WRITTEN_BY_HAND = {"vec3", "quat", "pose"}


def camel(name: str) -> str:
    return name[0].lower() + (pascal(name) if "_" in name else name)[1:]


def struct_of(member: Variable) -> Struct | None:
    return C.structs.get(member.type.removeprefix("sf_"))


def layout(struct: Struct) -> tuple[dict[str, int], int, int]:
    """The offsets, the size and the alignment on wasm32."""
    offsets, end, alignment = {}, 0, 1
    for member in struct.members:
        size, align = item_layout(member)
        offsets[member.name] = end + -end % align
        end = offsets[member.name] + size * max(member.length, 1)
        alignment = max(alignment, align)
    return offsets, end + -end % alignment, alignment


def item_layout(member: Variable) -> tuple[int, int]:
    inner = struct_of(member)
    return layout(inner)[1:] if inner else (SIZES.get(member.type, 4),) * 2


def enum(prefix: str, constants: dict[str, int]) -> str:
    name = ENUMS[prefix]
    if prefix in NUMBERED:
        return f"export const {camel(name)} = {json.dumps({camel(k): v for k, v in constants.items()})} as const;\n"
    return (f"export type {name} = {' | '.join(map(repr, constants))};\n"
            f"export const {camel(name)} = /* @__PURE__ */ m.enumeration<{name}>({json.dumps(constants)});\n")


def access(struct: Struct, member: Variable, offsets: dict[str, int]) -> tuple[str, str, str]:
    """A member's type, the expression that reads it into OUT, and the call that writes it."""
    key, at, inner = camel(member.name), f"at + {offsets[member.name]}", struct_of(member)
    if member.enum and member.enum not in NUMBERED:
        own = ENUMS[member.enum]
        return own, f"{camel(own)}.word(m.readI32({at}))", f"m.writeI32({at}, {camel(own)}.number(value.{key}), '{key}')"
    if member.type in ("double", "float") and not member.length:
        # Read in place, because a number that a function returns may become garbage.
        view, shift = ("f64", 3) if member.type == "double" else ("f32", 2)
        return "number", f"heap.{view}[({at}) >> {shift}] as number", f"m.write{view.upper()}({at}, value.{key}, '{key}')"
    if inner:
        own = pascal(inner.name)
        read, write = f"read{own}", f"{'v.' if inner.name in WRITTEN_BY_HAND else ''}write{own}"
    else:
        is_id = member.name in OPTIONAL_IDS
        own, suffix = SCALARS.get(member.type, ("number", "U32"))
        own, suffix = ("number | undefined", "Id") if is_id else (own, suffix)
        read, write = f"m.read{suffix}", f"m.write{suffix}"
    if not member.length or member.type == "char":
        return own, f"{read}({at}{', OUT' if inner else ''})", f"{write}({at}, value.{key}, '{key}')"
    stride = item_layout(member)[0]
    fill = f"m.writeList({at}, {stride}, {member.length}, value.{key}, {write}, '{key}')"
    if member.type == "sf_name":
        return "string[]", f"m.readNames({at}, {member.length}, OUT)", fill
    if counter := COUNTS.get(f"{struct.name}.{member.name}"):
        count = f"at + {offsets[counter]}"
        return f"({own})[]", f"m.readList({at}, {stride}, m.readU32({count}), {read}, OUT)", f"m.writeU32({count}, {fill}, '{key}')"
    return f"({own})[]", f"m.readList({at}, {stride}, {member.length}, {read}, OUT)", fill


def struct_code(struct: Struct) -> str:
    name, (offsets, size, _) = pascal(struct.name), layout(struct)
    shown = [member for member in struct.members
             if member.name not in ("size", "reserved") and f"{struct.name}.{member.name}" not in HIDDEN]
    members = [(camel(member.name), member, *access(struct, member, offsets)) for member in shown]
    places = {"sizeof": size, **{camel(key): offset for key, offset in offsets.items()}}
    lines = [f"export const {camel(name)}Layout = {json.dumps(places)} as const;"]
    if lengths := {camel(member.name): member.length for member in struct.members if member.length}:
        lines.append(f"export const {camel(name)}Lengths = {json.dumps(lengths)} as const;")
    lines.append(f"export const {camel(name)}Keys = {json.dumps([key for key, *_ in members])};")
    lines.append(f"export interface {name} {{")
    for key, member, own, _, _ in members:
        lines += [f"  /** {member.comment} */"] * bool(member.comment) + [f"  {key}: {own};"]
    lines += ["}", f"export function read{name}(at: number, out?: {name}): {name} {{", "  if (!out) return {"]
    lines += [f"    {key}: {read.replace(', OUT', '')}," for key, _, _, read, _ in members] + ["  };"]
    lines += [f"  out.{key} = {read.replace('OUT', f'out.{key}')};" for key, _, _, read, _ in members]
    lines += ["  return out;", "}"]
    if struct.name not in WRITTEN_BY_HAND and all(member.type != "char" for member in shown):
        lines.append(f"export function write{name}(at: number, value: m.Given<{name}>, _what?: string): number {{")
        lines += [f"  if (value.{key} != null) {write};" for key, _, _, _, write in members] + ["  return at;", "}"]
    if struct.callbacks:
        arities = {camel(key): [len(one.parameters), one.returns != "void"] for key, one in struct.callbacks.items()}
        lines.append(f"export const {camel(name)}Callbacks = {json.dumps(arities)} as const;")
    return "\n".join(lines) + "\n"


def signature(function: Function) -> str:
    parameters = ", ".join(f"{camel(one.name)}: number" for one in function.parameters)
    return f"  readonly {function.name}: ({parameters}) => {'void' if function.returns == 'void' else 'number'};\n"


def typescript() -> str:
    return "\n".join([
        "// Made by generate.py from the C headers, which document it. Do not edit.\n"
        "import * as m from './members.js';\nimport { heap } from './runtime.js';\nimport * as v from './values.js';\n",
        "".join(f"export const {camel(name.lower())} = {value};\n" for name, value in C.constants.items()),
        *(enum(prefix, constants) for prefix, constants in C.enums.items()),
        *map(struct_code, C.structs.values()),
        "export interface Functions {\n" + "".join(map(signature, C.functions)) + "}\n",
    ])


def assertions() -> str:
    lines = ["#include <cstddef>", '#include "surefoot.h"']
    for struct in C.structs.values():
        offsets, size, _ = layout(struct)
        lines.append(f"static_assert(sizeof(sf_{struct.name}) == {size});")
        lines += [f"static_assert(offsetof(sf_{struct.name}, {key}) == {at});" for key, at in offsets.items()]
    return "\n".join(lines) + "\n"


def update(path: Path, text: str) -> None:
    """Leaves an unchanged file alone, so that nothing is built again."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def is_in_core(function: Function) -> bool:
    """A new header goes to the full module alone, so that it does not grow the core."""
    left_out = function.name in MODULES["notNeeded"] or function.name.startswith(tuple(MODULES["fullOnly"]))
    return function.header in MODULES["coreHeaders"] and not left_out


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    full = [function.name for function in C.functions]
    core = [function.name for function in C.functions if is_in_core(function)]
    own = [name for path in sorted((HERE / "native").glob("*.cpp"))
           for name in function_names(path.read_text(encoding="utf-8"), "SFJS_API")]
    for module, names in {"core": core, "full": full, "files": full + own}.items():
        update(folder / f"{module}.exports.json", json.dumps([f"_{name}" for name in ["malloc", "free", *names]]))
    update(folder / "layouts.cpp", assertions())
    update(HERE / "src" / "wasm" / "api.g.ts", typescript())


if __name__ == "__main__":
    main()
