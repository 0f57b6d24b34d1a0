// What is measured runs in a process of its own, so that the clients' work is not counted as its own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { io } from 'socket.io-client';

/** Milliseconds on a clock that every process of this machine shares. */
export const sharedNowMs = () => Number(process.hrtime.bigint()) / 1e6;

/** Gives `work` a function that calls what the script has passed to `answer`, and ends the script afterwards. */
export async function withSubject(script, args, work) {
  const child = fork(new URL(script, import.meta.url), args, {
    execArgv: [...process.execArgv, '--expose-gc'],
    serialization: 'advanced',
  });
  const exited = once(child, 'exit');
  const nextMessage = () =>
    Promise.race([
      once(child, 'message').then(([message]) => message),
      exited.then(() => Promise.reject(new Error(`${script} ended early`))),
    ]);
  try {
    await nextMessage();
    return await work((method, argument) => {
      child.send({ method, argument });
      return nextMessage();
    });
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
}

export function answer(methods) {
  process.on('message', async ({ method, argument }) => process.send(await methods[method](argument)));
  process.on('disconnect', () => process.exit());
  process.send('ready');
}

export function connect(url, auth) {
  const socket = io(url, { auth, transports: ['websocket'], reconnection: false, forceNew: true });
  return new Promise((resolve, reject) =>
    socket.on('connect', () => resolve(socket)).on('connect_error', reject),
  );
}

/** A bare socket.io server on loopback. */
export async function socketServer() {
  const [{ createServer }, { Server }] = await Promise.all([import('node:http'), import('socket.io')]);
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { io: new Server(server, { serveClient: false }), url: `http://127.0.0.1:${server.address().port}` };
}
