// Installs and builds whatever is out of date. It runs before any dependency exists, so it imports none.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

const SOURCE_FOLDERS = ['shared', 'streams', 'gateway', 'console'];
const INSTALL_STAMP = 'node_modules/.crossrate-installed';
const BUILD_STAMP = 'dist/build-id';
const ASSETS = 'dist/console/assets';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function fingerprint(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

function sourceFiles() {
  return SOURCE_FOLDERS.flatMap((folder) =>
    fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)),
  )
    .filter((file) => !file.endsWith('.test.ts') && fs.statSync(file).isFile())
    .sort();
}

// Output goes to standard error, because `npm pack --json` owns standard output.
function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) process.exit(status ?? 1);
}

function refresh(stamp, wanted, work) {
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === wanted) return;
  work();
  fs.writeFileSync(stamp, wanted);
}

function install() {
  // `npm install` calls this script as `prepare`, just after installing.
  if (process.argv.includes('--installed') && fs.existsSync('node_modules/vite')) return;
  console.error('Installing dependencies…');
  run('npm', ['ci', '--include=dev', '--ignore-scripts'], { shell: process.platform === 'win32' });
}

function build() {
  console.error('Building…');
  fs.rmSync('dist', { recursive: true, force: true });
  const emitOnly = ['--noEmit', 'false', '--noCheck', '--incremental', 'false', '--tsBuildInfoFile', 'null'];
  run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'gateway', ...emitOnly]);
  run(process.execPath, ['scripts/bundle-command.js']);
  run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'console', '--logLevel', 'warn']);
  for (const name of fs.readdirSync(ASSETS).filter((each) => /\.(js|css)$/.test(each)))
    fs.writeFileSync(`${ASSETS}/${name}.gz`, gzipSync(fs.readFileSync(`${ASSETS}/${name}`), { level: 9 }));
  run(process.execPath, ['scripts/fonts.js']);
}

if (process.argv.includes('--rebuild')) fs.rmSync(BUILD_STAMP, { force: true });
refresh(INSTALL_STAMP, fingerprint(['package-lock.json']), install);
refresh(BUILD_STAMP, fingerprint(['package-lock.json', 'scripts/ready.js', ...sourceFiles()]), build);
