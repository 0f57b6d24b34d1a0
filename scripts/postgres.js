import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './free-port.js';
import { scratchFolder } from './scratch.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findServerFolder() {
  const debian = fs.existsSync(DEBIAN_VERSIONS)
    ? fs.readdirSync(DEBIAN_VERSIONS).map((version) => `${DEBIAN_VERSIONS}/${version}/bin`)
    : [];
  const folders = [...debian.reverse(), ...(process.env.PATH ?? '').split(path.delimiter)];
  return folders.find((folder) => fs.existsSync(path.join(folder, 'initdb')));
}

/** A throw-away PostgreSQL server on loopback. No test cuts the power, so only benchmarks need it to be `durable`. */
export async function startPostgres({ durable }) {
  const folder = findServerFolder();
  if (!folder)
    throw new Error('PostgreSQL is not installed. Install version 15 or later, or set TEST_DATABASE_URL.');

  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'postgres']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
  const directory = scratchFolder('crossrate-postgres-', { durable });
  if (user.uid) fs.chownSync(directory, user.uid, user.gid);
  const run = (program, args) =>
    promisify(execFile)(path.join(folder, program), ['-D', 'data', ...args], { ...user, cwd: directory });

  const port = await freePort();
  const speed = durable ? '' : ' -c fsync=off -c full_page_writes=off -c jit=off';
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=200${speed}`;
  const server = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => run('pg_ctl', ['-l', 'log', '-o', settings, '-w', 'start']),
    /** With no shutdown checkpoint, so that the next start is a recovery. */
    crash: () => run('pg_ctl', ['-m', 'immediate', 'stop']),
    remove: () => server.crash().finally(() => fs.rmSync(directory, { recursive: true, force: true })),
  };
  await run('initdb', ['-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync']);
  await server.start();
  return server;
}
