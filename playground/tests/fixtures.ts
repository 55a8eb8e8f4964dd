import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { Animator, Value, Vec3 } from 'surefoot';
import type { Game } from '../src/game';

export { expect };
export const root = fileURLToPath(new URL('../..', import.meta.url));
export const sharedData = join(root, '../shared/data');

/** The program's standard output. It throws unless the status is 0. */
export const surefoot = (...args: string[]): string =>
  execFileSync(process.env.SUREFOOT ?? join(root, 'build/bin/surefoot'), args, {
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  }).toString();

export const lastTick = (...args: string[]): { hash: string; tick: number; position: number[] } =>
  JSON.parse(
    surefoot('run', ...args, '--trace', '-')
      .trimEnd()
      .split('\n')
      .at(-1) ?? '',
  ) as never;

export const floor = '[[box]]\nmin = [-9, -1, -9]\nmax = [9, 0, 9]\n';

/** Writes a file in the test's own folder, and gives its path. */
export function write(name: string, text: string | Buffer): string {
  const path = base.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Runs the server of `./run play`, on a free port, for as long as `work` takes. */
export async function serving(args: string[], work: (address: string) => Promise<void>): Promise<void> {
  const server = spawn(process.execPath, [join(root, 'playground/serve.js'), '--port', '0', ...args]);
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += String(text)));
  try {
    const ended = once(server, 'close').then(() => Promise.reject(new Error(complaints)));
    const [address] = (await Promise.race([once(createInterface(server.stdout), 'line'), ended])) as [string];
    await work(address);
  } finally {
    server.kill();
  }
}

export interface Status {
  readonly tick: number;
  readonly hash: string;
  readonly position: Vec3;
  readonly height: number;
  readonly grounded: boolean;
  readonly active: readonly string[];
  readonly animator: Animator;
}

/** Plays the paused page with real key presses, a number of ticks at a time. */
export class Player {
  /** Drawing in software takes most of a test's time, so a frame is only arranged unless a test asks for it. */
  draws = false;

  constructor(
    readonly page: Page,
    private readonly site: string,
  ) {}

  async open(query = '', site = this.site): Promise<void> {
    await this.page.addInitScript((draws) => {
      let game: Game | undefined;
      const set = (started: Game): void => {
        game = started;
        if (!draws) game.scene.stage.draw = () => undefined;
      };
      Object.defineProperty(window, 'playground', { get: () => game, set, configurable: true });
    }, this.draws);
    await this.page.goto(`${site}${site.includes('?') ? '&' : '?'}paused&plain&${query}`);
    await this.started();
  }

  async started(): Promise<void> {
    await this.page.waitForFunction(() => window.playground !== undefined);
  }

  /** Starts again from a place. */
  async from(x: number, y: number, z: number, yaw = 0): Promise<void> {
    await this.page.evaluate((changes) => window.playground?.restart(changes), { spawn: { x, y, z }, yaw });
  }

  /** Clicks a button, and pauses the game in the same event, so that a script that it starts stays at tick 0. */
  async click(name: string): Promise<void> {
    await this.page.evaluate(() => {
      addEventListener('click', () => window.playground?.step(0), { once: true });
    });
    await this.page.getByRole('button', { name, exact: true }).click();
  }

  async goTo(label: string): Promise<void> {
    await this.page.locator('#place').selectOption({ label });
  }

  /** A setting of the character that is being simulated. */
  setting(key: string): Promise<Value | undefined> {
    return this.page.evaluate((name) => {
      const rows = window.playground?.session.runner.character.blueprint.settings.table();
      return rows?.find((row) => row.key === name)?.value as never;
    }, key);
  }

  async step(ticks: number): Promise<Status> {
    return this.page.evaluate((count) => {
      if (!window.playground) throw new Error('the page has not started');
      window.playground.step(count);
      window.playground.frame(0);
      const { runner, frame } = window.playground.session;
      const { position, hull, grounded, active } = runner.character;
      const hash = runner.character.hash();
      return {
        tick: frame.tick,
        hash,
        position,
        height: hull.height,
        grounded,
        active,
        animator: frame.animator,
      };
    }, ticks);
  }

  async hold(keys: string[], ticks: number): Promise<Status> {
    for (const key of keys) await this.page.keyboard.down(key);
    const status = await this.step(ticks);
    for (const key of keys) await this.page.keyboard.up(key);
    return status;
  }

  /** Down and up between two ticks. */
  async tap(key: string, ticks = 2): Promise<Status> {
    await this.page.keyboard.press(key);
    return this.step(ticks);
  }

  async holdUntil(keys: string[], done: (status: Status) => boolean, stride = 10): Promise<Status> {
    for (const key of keys) await this.page.keyboard.down(key);
    let status = await this.step(stride);
    for (let ticks = 0; !done(status); ticks += stride) {
      expect(ticks, `still holding ${keys.join()} at ${JSON.stringify(status)}`).toBeLessThan(1200);
      status = await this.step(stride);
    }
    for (const key of keys) await this.page.keyboard.up(key);
    return status;
  }

  async openSettings(): Promise<void> {
    if (!(await this.page.locator('#filter').isVisible()))
      await this.page.locator('#settings > summary').click();
  }

  /** Searches the panel for a setting, and gives its row. */
  async find(key: string): Promise<Locator> {
    await this.openSettings();
    await this.page.locator('#filter').fill(key);
    return this.page.locator(`.setting[data-key="${key}"]`);
  }

  /** Finds a setting in the panel, and chooses a value or types it key by key. */
  async set(key: string, value: string): Promise<Locator> {
    const row = await this.find(key);
    const field = row.locator('.value');
    if (await field.evaluate((widget) => widget.tagName === 'SELECT')) {
      await field.focus();
      await field.selectOption(value);
    } else {
      await field.selectText();
      await this.page.keyboard.type(`${value}
`);
    }
    return row;
  }

  /** Drops files on the page, as from a file manager. */
  async drop(files: Record<string, string | Buffer>): Promise<void> {
    const encoded = Object.entries(files).map(
      ([name, bytes]) => [name, Buffer.from(bytes).toString('base64')] as const,
    );
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      for (const [name, text] of all)
        transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
      return transfer;
    }, encoded);
    await this.page.dispatchEvent('#view', 'drop', { dataTransfer });
  }

  /** Clicks a button that saves a file, and gives the file's path and text. */
  async save(button: string | RegExp): Promise<{ path: string; text: string }> {
    const arrival = this.page.waitForEvent('download');
    await this.page.getByRole('button', { name: button, exact: true }).click();
    const path = base.info().outputPath((await arrival).suggestedFilename());
    await (await arrival).saveAs(path);
    return { path, text: readFileSync(path, 'utf8') };
  }
}

/** Every test also checks that the console has no errors, and that nothing is asked of another host. */
export const test = base.extend<{ player: Player }, { site: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: [({}, use) => serving([], use), { scope: 'worker' }],
  player: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('request', (request) => {
      if (!/^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        faults.push(`fetched ${request.url()}`);
    });
    await use(new Player(page, site));
    expect(faults).toEqual([]);
  },
});
