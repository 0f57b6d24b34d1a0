import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';

/** Under CI, a missing server fails the tests instead of skipping them. */
export const lacksRedis = !process.env.CI && Boolean(spawnSync('redis-server', ['--version']).error);

/** A Redis server on loopback that stores nothing. After `stop`, `start` brings it back on the same port. */
export class RedisServer {
  private child;
  private port;

  get url() {
    return `redis://127.0.0.1:${this.port}`;
  }

  /** Another process can take the port first, so it tries until it has one. */
  async start(port = this.port) {
    if (!port) {
      const probe = net.createServer();
      await once(probe.listen(0, '127.0.0.1'), 'listening');
      const free = probe.address().port;
      await new Promise((resolve) => probe.close(resolve));
      return (await this.launch(free)) ? this : this.start();
    }
    return (await this.launch(port)) ? this : this.start(port);
  }

  async stop() {
    if (this.child.kill('SIGKILL')) await once(this.child, 'close');
  }

  private launch(port) {
    this.child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', '']);
    return new Promise((resolve, reject) => {
      let output = '';
      this.child
        .on('error', reject)
        .on('close', () => (output.includes('already in use') ? resolve(false) : reject(new Error(output))));
      this.child.stdout.on('data', (chunk) => {
        output += chunk;
        if (!output.includes('Ready to accept connections')) return;
        this.port = port;
        resolve(true);
      });
    });
  }
}
