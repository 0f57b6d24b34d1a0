// Installs Crossrate outside the checkout, from `npm pack` and from a git URL, and runs the demo from each.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { addressOf } from '../support/address.js';

const UNTRACKED = ['.git', '.cache', '.crossrate', 'dist', 'node_modules'];
const LIMIT = { timeout: 900_000 };

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crossrate-package-'));
after(() => fs.rmSync(folder, { recursive: true }));

// `npm run` describes this checkout in variables that would mislead the npm below.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, encoding: 'utf8', ...LIMIT });

async function expectDemoRuns(context, source) {
  const cwd = fs.mkdtempSync(path.join(folder, 'app-'));
  fs.writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);

  // Both share one database, so the history is made once, and the second shows that it opens again.
  const settings = {
    DATA_DIR: path.join(folder, 'demo'),
    DATABASE_URL: '',
    REDIS_URL: '',
    HOST: '127.0.0.1',
    PORT: '0',
  };
  const demo = spawn(path.join(cwd, 'node_modules/.bin/crossrate'), ['demo'], {
    cwd,
    env: { ...env, ...settings },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(demo, 'exit');
  context.after(() => demo.kill() && exited);
  const url = await addressOf(demo);

  async function call(address, options) {
    const response = await fetch(url + address, options);
    assert.equal(response.status, 200, address);
    return response;
  }
  const [script] = /\/assets\/index-[^"]+\.js/.exec(await (await call('/')).text());
  assert.match((await call(script)).headers.get('Content-Type'), /javascript/);
  const body = JSON.stringify({ username: 'client.admin', password: 'Demo-pass-1' });
  const { data: session } = await (await call('/api/tenant/v3/users/login', { method: 'POST', body })).json();
  const headers = { Authorization: `Bearer ${session.idToken}` };
  const { data: deals } = await (await call('/api/trade/conversions?status=completed', { headers })).json();
  // A PDF needs the fonts that the package carries.
  assert.match(
    await (await call(`/api/trade/conversions/${deals[0].id}/confirmation`, { headers })).text(),
    /^%PDF/,
  );
}

test('the demo runs from the packed tarball', LIMIT, async (context) => {
  const [{ filename }] = JSON.parse(run('.', 'npm', 'pack', '--json', '--pack-destination', folder));
  await expectDemoRuns(context, path.join(folder, filename));
});

test('the demo runs from a git URL', LIMIT, async (context) => {
  const repository = path.join(folder, 'repository');
  fs.cpSync('.', repository, { recursive: true, filter: (file) => !UNTRACKED.includes(path.basename(file)) });
  const git = (...args) =>
    run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  git('init', '-q');
  git('add', '.');
  git('commit', '-q', '--no-gpg-sign', '-m', 'The working tree');
  await expectDemoRuns(context, `git+${pathToFileURL(repository)}`);
});
