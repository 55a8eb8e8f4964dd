// node embed.js FOLDER: completes dist/ with the built WebAssembly modules, Draco, the names' types and the manual.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { argv } from 'node:process';
import { URL } from 'node:url';

const here = (path) => new URL(path, import.meta.url);

function embedModules() {
  for (const name of ['core', 'full', 'files']) {
    const path = join(argv[2], `${name}.wasm`);
    copyFileSync(path, here(`dist/${name}.wasm`));
    writeFileSync(here(`dist/embedded/${name}.js`), `export default '${readFileSync(path, 'base64')}';\n`);
  }
}

/** Draco's wrapper is CommonJS, and requires `node:fs`. With a `require` of its own, no bundler looks for that. */
function embedDraco() {
  const { resolve } = createRequire(import.meta.url);
  const read = (name, encoding) => readFileSync(resolve(`draco3dgltf/${name}`), encoding);
  writeFileSync(
    here('dist/embedded/draco.js'),
    `/*! Draco's decoder. Copyright The Draco Authors. Apache License 2.0. */
export const createDecoder = ((require, __dirname, __filename, module, exports, define) => {
${read('draco_decoder_gltf_nodejs.js', 'utf8')}
return DracoDecoderModule;
})(() => ({}), '', '');
export const binary = '${read('draco_decoder_gltf.wasm', 'base64')}';
`,
  );
}

/** Asks the library for its presets and keys, so that the literal types cannot fall behind. */
async function writeNames() {
  const { init, presets, Settings } = await import('./dist/full/index.js');
  await init();
  const kinds = Settings.preset().find('abilities.jump.type').choices;
  const everyKind = kinds.map((kind) => Settings.empty().with({ [`abilities.${kind}.type`]: kind }));
  const models = Settings.preset().find('movement.model').choices;
  const everyModel = models.map((model) => Settings.empty().with({ 'movement.model': model }));
  const keys = [...presets().map((name) => Settings.preset(name)), ...everyKind, ...everyModel]
    .flatMap((settings) => settings.table())
    .map((row) => row.key.split('.'));
  // A game may have its own ability under one of these names, with its own keys. So the types do not check them.
  const { optionalKinds } = await import('./dist/wasm/optional.js');
  const ofAbilities = keys.filter(([group, name]) => group === 'abilities' && !optionalKinds.includes(name));
  const names = {
    PresetName: presets(),
    CoreKey: keys.filter(([group]) => !['abilities', 'overlays'].includes(group)).map((key) => key.join('.')),
    AbilityName: ofAbilities.map((key) => key[1]),
    AbilityKey: ofAbilities.map((key) => key.slice(2).join('.')),
  };
  const union = (words) => [...new Set(words)].map((word) => `'${word}'`).join(' | ');
  const lines = Object.entries(names).map(([name, words]) => `export type ${name} = ${union(words)};\n`);
  writeFileSync(here('dist/names.d.ts'), lines.join(''));
}

/** Links to the example lead into the package, and links to other pages of the manual become their paths. */
function copyManual() {
  const page = readFileSync(here('../../docs/bindings/javascript.md'), 'utf8')
    .replaceAll('](../../bindings/js/example', '](../example')
    .replace(/\[([^\]]+)\]\((?!\.\.\/example|#|http)([^)#]+)[^)]*\)/g, (_, words, path) => {
      return `${words} (\`${new URL(path, 'file:///docs/bindings/').pathname.slice(1)}\`)`;
    });
  writeFileSync(here('dist/MANUAL.md'), page);
}

mkdirSync(here('dist/embedded'), { recursive: true });
embedModules();
embedDraco();
await writeNames();
copyManual();
copyFileSync(here('../../LICENSE'), here('dist/LICENSE'));
