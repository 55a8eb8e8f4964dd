import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (path) => readFileSync(new URL(path, import.meta.url));
const textOf = (folder, pattern) =>
  readdirSync(new URL(folder, import.meta.url), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) =>
      read(folder + name)
        .toString()
        .replace(/\/\*.*?\*\/|\/\/.*?$/gms, ''),
    )
    .join();

test('the package calls every function of the C interface, and its full module has them', () => {
  const declared = [...textOf('../../c/include/', /\.h$/).matchAll(/SF_API [^(;#]*\b(sf_\w+)\(/g)].map(
    ([, name]) => name,
  );
  const called = new Set(textOf('../src/', /(?<!\.g)\.ts$/).match(/sf_\w+/g));
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(read('../dist/full.wasm'))).map(
    ({ name }) => name,
  );
  assert.deepEqual(exported.filter((name) => name.startsWith('sf_')).sort(), declared.sort());
  const { notNeeded } = JSON.parse(read('../modules.json'));
  assert.deepEqual(
    declared.filter((name) => !called.has(name)),
    Object.keys(notNeeded).sort(),
  );
});

test('the files module is linked with every function of the library that it calls', () => {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(read('../dist/files.wasm')));
  assert.deepEqual(
    imports.map(({ name }) => name).filter((name) => name.includes('surefoot')),
    [],
  );
});
