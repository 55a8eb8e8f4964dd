// node embed.js FOLDER: puts the built WebAssembly modules in dist/, as files and as scripts.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { argv } from 'node:process';
import { URL } from 'node:url';

const here = (path) => new URL(path, import.meta.url);

function embed(name, path, credit = '') {
  writeFileSync(
    here(`dist/embedded/${name}.js`),
    `${credit}export default '${readFileSync(path, 'base64')}';\n`,
  );
}

mkdirSync(here('dist/embedded'), { recursive: true });
for (const name of ['core', 'files']) {
  const path = join(argv[2], `${name}.wasm`);
  copyFileSync(path, here(`dist/${name}.wasm`));
  embed(name, path);
}
const draco = createRequire(import.meta.url).resolve('draco3dgltf/draco_decoder_gltf.wasm');
embed('draco', draco, "/*! Draco's decoder. Copyright The Draco Authors. Apache License 2.0. */\n");
copyFileSync(here('../../LICENSE'), here('dist/LICENSE'));
