// Serves the built playground on loopback. `./run play` builds it and then runs this.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { init, listMaps, Scenario } from 'surefoot/files';
import { preview } from 'vite';

const usage =
  'usage: ./run play [LEVEL] [--map NAME] [--scale METRES] [--up y|z] [--character PRESET] [--port N]';
const text = /** @type {const} */ ({ type: 'string' });

/**
 * Loads a level, scenario or audit report as the page will, to learn which files it needs. Only those are served.
 * @param {string} path
 * @param {import('surefoot/files').LevelOptions} options
 * @returns {Promise<Map<string, Uint8Array>>} by path, `path` first
 */
async function filesOf(path, options) {
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  /** @param {string} name */
  const read = (name) => {
    if (!existsSync(name))
      throw new Error(name === path ? `${name}: there is no such file` : 'there is no such file');
    const bytes = readFileSync(name);
    files.set(resolve(name), bytes);
    return bytes;
  };
  const lead = read(path);
  await init();
  let [level, character] = [path, ''];
  if (extname(path).toLowerCase() === '.json') {
    const report = /** @type {{ level?: string, character?: string }} */ (JSON.parse(lead.toString()));
    if (!report.level) throw new Error(`${path}: it is not a report of \`surefoot audit\``);
    level = resolve(dirname(path), report.level);
    character = /[./]/.test(report.character ?? '') ? resolve(dirname(path), report.character ?? '') : '';
  }
  const map =
    extname(level).toLowerCase() === '.pk3' ? (options.map ?? listMaps(level, read)[0]) : options.map;
  const scenario = Scenario.load(level, read, { ...options, map });
  if (character) scenario.with({ character });
  return files;
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { map: text, scale: text, up: text, character: text, port: text },
  });
  const { port, ...settings } = values;
  const [path, ...extra] = positionals;
  const up = /** @type {const} */ (['y', 'z']).find((axis) => axis === values.up);
  const scale = values.scale === undefined ? undefined : Number(values.scale);
  if (extra.length > 0 || up !== values.up || Number.isNaN(scale) || !/^\d*$/.test(port ?? ''))
    throw new Error(usage);

  /** @type {Map<string, Uint8Array>} */
  const served = new Map();
  const query = new URLSearchParams(settings);
  for (const [name, bytes] of path ? await filesOf(path, { map: values.map, scale, up }) : []) {
    const address = `files/${String(served.size)}/${encodeURIComponent(basename(name))}`;
    served.set(`/${address}`, bytes);
    query.append('open', address);
  }
  const search = query.toString() && `?${query.toString().replaceAll('%2F', '/')}`;

  /** @type {import('vite').Connect.NextHandleFunction} */
  const serveFile = (request, response, next) => {
    const bytes = served.get(request.url ?? '');
    if (bytes) response.setHeader('Cache-Control', 'no-store').end(bytes);
    else next();
  };
  const server = await preview({
    root: fileURLToPath(new URL('.', import.meta.url)),
    logLevel: 'warn',
    preview: {
      port: Number(port ?? 5173),
      strictPort: port !== undefined,
      open: process.stdout.isTTY && `/${search}`,
    },
    // Added after Vite's own, so that its check of the Host header guards these files too.
    plugins: [
      {
        name: 'level',
        configurePreviewServer:
          ({ middlewares }) =>
          () =>
            void middlewares.use(serveFile),
      },
    ],
  });
  process.stdout.write(`${server.resolvedUrls?.local[0] ?? ''}${search}\n`);
  process.stderr.write('run: the playground is at that address. Ctrl+C stops it.\n');
}

main().catch((/** @type {unknown} */ error) => {
  process.stderr.write(`run: ${error instanceof Error ? error.message : String(error)}\n`);
  process.exit(2);
});
