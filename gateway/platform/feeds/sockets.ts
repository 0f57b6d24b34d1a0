import type { Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import type { SignedInUser } from '../actor.js';
import type { Clock } from '../clock.js';
import { ACCESS_REVOKED } from '../events.js';
import type { Commit } from '../outbox/outbox.js';
import { Connection, tokenIn, type SocketServices } from './connection.js';

const MAX_MESSAGE_BYTES = 16_000;
const EXPIRY_CHECK_MS = 1000;

/** Admits signed-in sockets, and closes each one the moment that its right to be there ends. */
export class Sockets {
  private readonly io: Server;
  private readonly connections = new Set<Connection>();
  private readonly expiryCheck: NodeJS.Timeout;

  constructor(
    server: HttpServer,
    private readonly clock: Clock,
    services: SocketServices,
  ) {
    const admitted = new WeakMap<Socket, SignedInUser>();
    this.io = new Server(server, { serveClient: false, maxHttpBufferSize: MAX_MESSAGE_BYTES });

    this.io.use((socket, next) => {
      services.identity.authenticate(tokenIn(socket.handshake.auth)).then(
        (user) => {
          if (!user || user.mustEnrol) return next(new Error('notSignedIn'));
          admitted.set(socket, user);
          next();
        },
        (err: unknown) => {
          services.log.error({ err }, 'A socket could not be authenticated');
          next(new Error('unavailable'));
        },
      );
    });

    this.io.on('connection', (socket) => {
      const user = admitted.get(socket);
      if (!user) return void socket.disconnect(true);
      const connection = new Connection(socket, user, tokenIn(socket.handshake.auth), services);
      this.connections.add(connection);
      socket.on('disconnect', () => this.connections.delete(connection));
    });

    this.expiryCheck = setInterval(() => this.closeExpired(), EXPIRY_CHECK_MS);
  }

  /** Call this before the feeds see the same commits. */
  notice(commits: readonly Commit[]): void {
    const events = commits.flatMap((commit) => commit.events);
    const revoked = new Set(events.filter((event) => event.type === ACCESS_REVOKED).map((event) => event.id));
    if (revoked.size > 0)
      this.closeWhere(({ id, sessionId, roleId, companyId, homeUserId }) =>
        [id, sessionId, roleId, companyId, homeUserId].some((each) => each !== null && revoked.has(each)),
      );
  }

  get count(): number {
    return this.connections.size;
  }

  /** The packets that wait because their sockets are not being read. */
  get backlog(): number {
    let packets = 0;
    for (const { conn } of this.io.sockets.sockets.values())
      packets += (Reflect.get(conn, 'writeBuffer') as unknown[]).length;
    return packets;
  }

  closeExpired(): void {
    const now = this.clock.now();
    this.closeWhere((user) => user.tokenExpiresAt <= now);
  }

  /** Also closes the HTTP server, once its requests have been answered. */
  async close(): Promise<void> {
    clearInterval(this.expiryCheck);
    await this.io.close();
  }

  private closeWhere(hasEnded: (user: SignedInUser) => boolean): void {
    for (const connection of this.connections) if (hasEnded(connection.user)) connection.close();
  }
}
