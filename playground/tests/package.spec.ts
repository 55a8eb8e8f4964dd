import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Page } from '@playwright/test';
import * as esbuild from 'esbuild';
import { build, createServer, preview } from 'vite';
import webpack from 'webpack';
import { dracoTriangle } from '../../bindings/js/test/draco-triangle.js';
import { expect, root, test } from './fixtures';

let project = '';
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: project }).toString();

// Outside the repository, so that nothing is found in its node_modules.
test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), 'surefoot-'));
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const tarball = run('npm', 'pack', '--silent', join(root, 'bindings/js')).trim();
  const others = [
    'three',
    'ws',
    '@dimforge/rapier3d-compat',
    'react',
    'react-dom',
    '@react-three/fiber',
    '@react-three/rapier',
  ].map((name) => {
    const manifest = readFileSync(join(root, 'node_modules', name, 'package.json'), 'utf8');
    return `${name}@${(JSON.parse(manifest) as { version: string }).version}`;
  });
  run('npm', 'install', '--prefer-offline', '--no-audit', '--ignore-scripts', `./${tarball}`, ...others);
  cpSync(join(project, 'node_modules/surefoot/example'), project, { recursive: true });
  writeFileSync(join(project, 'reader.js'), reader(await dracoTriangle()));
  writeFileSync(join(project, 'reader.html'), pageOf('./reader.js'));
});
test.afterAll(() => rmSync(project, { recursive: true, force: true }));

/** It walks for a second on a box, or on a Draco mesh if the page's address or the command line asks for one. */
const reader = (gltf: string): string => `
  import { Character, Settings } from 'surefoot';
  import { init, Level } from 'surefoot/files';
  const files = { 'a.toml': 'box = [{ min = [-9, 0, -9], max = [9, 2, 9] }]', 'a.gltf': ${JSON.stringify(gltf)} };
  init({ draco: 'lazy' }).then(async () => {
    const path = globalThis.location?.search.slice(1) ?? globalThis.process.argv[2];
    const world = (await Level.loadAsync(path, files)).createWorld();
    const hero = new Character(Settings.preset().compile(), { x: -2, y: 3, z: 0 });
    for (let tick = 0; tick < 60; tick++) hero.step(world, { move: { right: 1 } }, 1 / 60);
    const place = [hero.position.x, hero.position.y].map((value) => value.toFixed(1)).join();
    if (globalThis.document) document.title = place;
    else console.log(place);
  });`;

const pageOf = (script: string): string =>
  `<link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;

const local = { host: '127.0.0.1', port: 0 };
const viteConfig = () =>
  ({ root: project, configFile: false, logLevel: 'error', server: local, preview: local }) as const;

type Server = Awaited<ReturnType<typeof preview | typeof createServer>>;

async function visit(page: Page, server: Server, work: (address: string) => Promise<void>): Promise<void> {
  try {
    await work(server.resolvedUrls?.local[0] ?? '');
    await page.goto('about:blank');
  } finally {
    await server.close();
  }
}

/** Draco's decoder is the one script that only the Draco file fetches. */
async function expectReader(page: Page, address: string): Promise<void> {
  const counts = [];
  for (const file of ['a.toml', 'a.gltf']) {
    await page.goto(`${address}reader.html?${file}`);
    await expect(page).toHaveTitle('3.0,2.0');
    const scripts = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    const texts = await Promise.all(scripts.map(async (url) => (await page.request.get(url)).text()));
    counts.push(texts.filter((text) => text.includes('draco_decoder_gltf.wasm')).length);
  }
  expect(counts).toEqual([0, 1]);
}

test('the tarball works in an empty project under Node, with types and the manual', () => {
  for (const file of ['a.toml', 'a.gltf']) expect(run(process.execPath, 'reader.js', file)).toBe('3.0,2.0\n');
  const core = "import { init, presets } from 'surefoot'; await init(); console.log(presets()[0]);";
  expect(run(process.execPath, '--input-type=module', '-e', core)).toBe('default\n');
  expect(readFileSync(join(project, 'node_modules/surefoot/dist/MANUAL.md'), 'utf8')).toContain('## Rapier');

  cpSync(join(root, 'bindings/js/test/types.ts'), join(project, 'types.ts'));
  const options = ['--strict', '--noEmit', '--module', 'preserve', '--target', 'es2022'];
  expect(run(process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...options, 'types.ts')).toBe(
    '',
  );
});

test("the three.js example works under Vite's server and in its build, with no configuration", async ({
  player: { page },
}) => {
  const input = ['index.html', 'reader.html'].map((name) => join(project, name));
  await build({ ...viteConfig(), build: { rollupOptions: { input } } });
  await page.setViewportSize({ width: 200, height: 150 });
  for (const server of [await (await createServer(viteConfig())).listen(), await preview(viteConfig())]) {
    await visit(page, server, async (address) => {
      await page.goto(address);
      await expect(page.locator('#score')).toHaveText('Coins left: 5');
      await page.keyboard.press('Space');
      await expect(page).toHaveTitle(/^Landed at [1-9]\d* m\/s$/);
      await page.keyboard.down('KeyW');
      await expect(page.locator('#score')).toHaveText(/Coins left: [34]/);
      await page.keyboard.up('KeyW');
      await expectReader(page, address);
    });
  }
});

const bundlers = {
  esbuild: (entry: string, outdir: string) =>
    esbuild.build({ entryPoints: [entry], outdir, bundle: true, splitting: true, format: 'esm' }),
  webpack: (entry: string, path: string) =>
    new Promise((resolve, reject) => {
      const output = { path, filename: 'reader.js', publicPath: '/' };
      webpack(
        { mode: 'production', context: project, entry, output, optimization: { minimize: false } },
        (error, stats) => {
          if (error ?? stats?.hasErrors()) reject(error ?? new Error(stats?.toString()));
          else resolve(stats);
        },
      );
    }),
};

for (const [name, bundle] of Object.entries(bundlers)) {
  test(`${name} bundles the files module for a browser`, async ({ player: { page } }) => {
    const outDir = join(project, name);
    await bundle(join(project, 'reader.js'), outDir);
    writeFileSync(join(outDir, 'reader.html'), pageOf('./reader.js'));
    await visit(page, await preview({ ...viteConfig(), build: { outDir } }), (address) =>
      expectReader(page, address),
    );
  });
}

test('a browser predicts a grapple against a Node server, with no correction', async ({
  player: { page },
}) => {
  const server = spawn(process.execPath, ['multiplayer/server.js', '0'], {
    cwd: project,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [socket] = (await once(createInterface(server.stdout), 'line')) as [string];
    await visit(page, await (await createServer(viteConfig())).listen(), async (address) => {
      await page.goto(`${address}multiplayer/?port=${new URL(socket).port}`);
      const report = async (): Promise<{ confirmed?: number; position: { z: number } }> =>
        JSON.parse(await page.locator('pre').innerText()) as never;
      let until = 0;
      for (const keys of [[], ['KeyD', 'Space'], ['KeyG'], ['KeyA', 'Space']]) {
        for (const key of keys) await page.keyboard.down(key);
        until = ((await report()).confirmed ?? until) + 45;
        await expect
          .poll(async () => (await report()).confirmed ?? 0, { intervals: [20] })
          .toBeGreaterThan(until);
        for (const key of keys) await page.keyboard.up(key);
      }
      expect(await report()).toMatchObject({ corrections: 0, hooks: 1 });
      expect((await report()).position.z).toBeLessThan(-5);
    });
  } finally {
    server.kill();
  }
});

test('the React component walks by the keyboard, takes new settings and unmounts', async ({
  player: { page },
}) => {
  const [entry, outDir] = [join(project, 'game.jsx'), join(project, 'react')];
  cpSync(join(root, 'bindings/js/test/react-game.jsx'), entry);
  await esbuild.build({
    entryPoints: [entry],
    outdir: outDir,
    bundle: true,
    format: 'esm',
    jsx: 'automatic',
  });
  writeFileSync(join(outDir, 'index.html'), pageOf('./game.js'));
  await visit(page, await preview({ ...viteConfig(), build: { outDir } }), async (address) => {
    type Report = Record<'x' | 'z' | 'speed' | 'modelZ' | 'cameraZ', number>;
    const play = (frames: number): Promise<Report> => page.evaluate(`game.play(${String(frames)})`);
    await page.goto(address);
    await page.waitForFunction('window.game?.play(0)', undefined, { polling: 50 });
    await page.keyboard.down('KeyW');
    const report = await play(60);
    const [stride, behind] = [4 / 60, 5 * Math.cos(Math.PI / 9)];
    expect(report).toMatchObject({ x: 1, zones: ['goal'] });
    expect(Math.abs(report.z + 4)).toBeLessThan(1.1 * stride);
    expect(Math.abs(report.modelZ - report.z)).toBeLessThan(1.1 * stride);
    expect(report.cameraZ - report.modelZ).toBeCloseTo(behind);
    await page.evaluate('game.show(2)');
    await expect.poll(async () => (await play(5)).speed).toBeCloseTo(2);
    await page.evaluate('game.show()');
    await page.waitForFunction('!game.play(0)', undefined, { polling: 50 });
  });
});
