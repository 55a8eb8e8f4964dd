import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { expect, root, test } from './fixtures';

const example = join(root, 'bindings/js/example');
let project = '';
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: project }).toString();

// Outside the repository, so that nothing is found in its node_modules.
test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), 'surefoot-'));
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const tarball = run('npm', 'pack', '--silent', join(root, 'bindings/js')).trim();
  const three = JSON.parse(readFileSync(join(root, 'node_modules/three/package.json'), 'utf8')) as {
    version: string;
  };
  run(
    'npm',
    'install',
    '--prefer-offline',
    '--no-audit',
    '--ignore-scripts',
    `./${tarball}`,
    `three@${three.version}`,
  );
  cpSync(example, project, { recursive: true });
});
test.afterAll(() => rmSync(project, { recursive: true, force: true }));

const reader = `
  import { Character, Settings } from 'surefoot';
  import { init, Level } from 'surefoot/files';
  await init();
  const world = Level.load('a.toml', { 'a.toml': 'box = [{ min = [-9, 0, -9], max = [9, 2, 9] }]' }).createWorld();
  const hero = new Character(Settings.preset().compile(), { x: 0, y: 3, z: 0 });
  for (let tick = 0; tick < 60; tick++) hero.step(world, { move: { right: 1 } }, 1 / 60);
  const place = [hero.position.x, hero.position.y].map((value) => value.toFixed(1)).join();
  console.log(place);`;

test('the tarball works in an empty project under Node, with types', () => {
  writeFileSync(join(project, 'reader.js'), reader);
  expect(run(process.execPath, 'reader.js')).toBe('5.0,2.0\n');
  const core = "import { init, presets } from 'surefoot'; await init(); console.log(presets()[0]);";
  expect(run(process.execPath, '--input-type=module', '-e', core)).toBe('default\n');

  writeFileSync(
    join(project, 'typed.ts'),
    `${reader}\n// @ts-expect-error\nhero.step(world, { move: 1 }, 1);`,
  );
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022'];
  expect(run(process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...options, 'typed.ts')).toBe(
    '',
  );
});

test("the three.js example is under 60 lines, and works under Vite's server and in its build", async ({
  player,
}) => {
  const { page } = player;
  expect(readFileSync(join(example, 'main.js'), 'utf8').split('\n').length).toBeLessThan(60);
  writeFileSync(
    join(project, 'reader.html'),
    `<link rel="icon" href="data:,"><script type="module">${reader} document.title = place;</script>`,
  );
  const input = ['index.html', 'reader.html'].map((name) => join(project, name));
  const local = { host: '127.0.0.1', port: 0 };
  const config = {
    root: project,
    configFile: false,
    logLevel: 'error',
    server: local,
    preview: local,
  } as const;
  await build({ ...config, build: { target: 'es2022', rollupOptions: { input } } });
  const development = await createServer({
    ...config,
    optimizeDeps: { esbuildOptions: { target: 'es2022' } },
  });
  await page.setViewportSize({ width: 200, height: 150 });
  for (const server of [await development.listen(), await preview(config)]) {
    try {
      const address = server.resolvedUrls?.local[0] ?? '';
      await page.goto(address);
      await page.locator('canvas').waitFor();
      await page.keyboard.down('Space');
      await expect(page).toHaveTitle(/^Landed at [1-9]\d* m\/s$/);
      await page.keyboard.up('Space');
      await page.goto(`${address}reader.html`);
      await expect(page).toHaveTitle('5.0,2.0');
      await page.goto('about:blank');
    } finally {
      await server.close();
    }
  }
});
