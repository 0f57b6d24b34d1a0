import { io } from 'socket.io-client';
import { applyFrame } from '#streams/live/follow';

/** Someone calling the real API over HTTP. Paths are below `/api/`. */
export class Caller {
  token = undefined;
  refreshToken = undefined;
  private sockets = [];

  constructor(readonly url) {}

  /** Never throws for a status. Gives `{ status, data, paging }`, or the problem's fields. */
  async send(method, path, body?, headers = {}) {
    const isRaw = body === undefined || body instanceof FormData || typeof body === 'string';
    const response = await fetch(`${this.url}/api/${path}`, {
      method,
      body: isRaw ? body : JSON.stringify(body),
      headers: {
        ...(this.token && { Authorization: `Bearer ${this.token}` }),
        ...(!(body instanceof FormData) && { 'Content-Type': 'application/json' }),
        ...headers,
      },
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const content = isJson ? await response.json() : { data: Buffer.from(await response.arrayBuffer()) };
    return Object.defineProperty({ ...content, status: response.status }, 'headers', {
      value: response.headers,
    });
  }

  /** Gives `data`, and throws if the call was refused. */
  async ok(method, path, body?, headers?) {
    const reply = await this.send(method, path, body, headers);
    if (reply.status !== 200)
      throw new Error(`${method} ${path} answered ${reply.status} ${reply.code}: ${reply.detail}`);
    return reply.data;
  }

  get = (path) => this.ok('GET', path);
  post = (path, body = {}) => this.ok('POST', path, body);
  put = (path, body = {}) => this.ok('PUT', path, body);

  async signIn(username, tenant = 'harbour', password = 'Demo-pass-1') {
    const tokens = await this.ok(
      'POST',
      'tenant/v3/users/login',
      { username, password },
      { 'X-Tenant': tenant },
    );
    this.token = tokens.idToken;
    this.refreshToken = tokens.refreshToken;
    return this;
  }

  /** A new socket. It rejects when the server refuses the connection. */
  connect() {
    const socket = io(this.url, {
      auth: { token: this.token },
      transports: ['websocket'],
      reconnection: false,
      forceNew: true,
    });
    this.sockets.push(socket);
    return new Promise((resolve, reject) =>
      socket.on('connect', () => resolve(socket)).on('connect_error', reject),
    );
  }

  /** Follows a feed on its own socket. After `desk.settle()`, `await rows()` has every frame sent so far. */
  async follow(feed, filter?, { cursor = undefined, rows = [] } = {}) {
    const socket = await this.connect();
    const frames = [];
    socket.on('frame', (frame, acknowledge) => {
      frames.push(frame);
      acknowledge?.();
    });
    const reply = await socket.emitWithAck('subscribe', { feed, filter, cursor });
    // The server answers in order, so this answer comes after every frame that it has already sent.
    const received = () => socket.emitWithAck('unsubscribe', { key: 'nothing' }).then(() => frames);
    return { socket, reply, frames: received, rows: async () => (await received()).reduce(applyFrame, rows) };
  }

  close() {
    for (const socket of this.sockets.splice(0)) socket.disconnect();
  }
}
