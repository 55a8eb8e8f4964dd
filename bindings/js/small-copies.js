// node small-copies.js FILE.wat: replaces `memory.copy` and `memory.fill` with SIMD loops for short runs. An engine
// leaves WebAssembly to carry out those two instructions, which costs about a tenth of a tick. It also drops the
// exports that only Emscripten's own JavaScript would use. The text is what Binaryen's wasm-dis writes.
import { readFileSync, writeFileSync } from 'node:fs';
import { argv } from 'node:process';

const [lane, longest] = [16, 1024];
const get = (name) => `(local.get $${name})`;
const at = (base, offset) => `(i32.add ${get(base)} ${get(offset)})`;
const unsuited = `(i32.gt_u (i32.sub ${get('size')} (i32.const ${lane})) (i32.const ${longest - lane}))`;

/** Writes whole lanes from the start, and then one that ends with the run. That one is read first, as runs may overlap. */
const routine = (name, fallsBack, laneAt) => `
 (func $${name} (param $to i32) (param $from i32) (param $size i32) (local $i i32) (local $last v128)
  (if ${fallsBack} (block (memory.${name} ${get('to')} ${get('from')} ${get('size')}) (return)))
  (local.set $size (i32.sub ${get('size')} (i32.const ${lane})))
  (local.set $last ${laneAt('size')})
  (loop $next
   (v128.store ${at('to', 'i')} ${laneAt('i')})
   (br_if $next (i32.lt_u (local.tee $i (i32.add ${get('i')} (i32.const ${lane}))) ${get('size')})))
  (v128.store ${at('to', 'size')} ${get('last')})
 )`;

const overwritesSource = `(i32.lt_u (i32.sub ${get('to')} ${get('from')}) ${get('size')})`;
const copy = routine(
  'copy',
  `(i32.or ${unsuited} ${overwritesSource})`,
  (offset) => `(v128.load ${at('from', offset)})`,
);
const fill = routine('fill', unsuited, () => `(i8x16.splat ${get('from')})`);

writeFileSync(
  argv[2],
  readFileSync(argv[2], 'utf8')
    .replace(/\(memory\.(copy|fill)\b/g, (_, name) => `(call $${name}`)
    .replace(/^ \(export "(stackSave|stackRestore|stackAlloc|__errno_location)".*\n/gm, '')
    .replace(/\)\s*$/, () => `${copy}${fill}\n)\n`),
);
