import type { Socket } from 'socket.io';

/**
 * Skips socket.io's encoder, which would search the message for binary data and serialise it again. `2["name",…]` is
 * its protocol's plain event on the main namespace.
 */
export function emitJson(socket: Socket, event: 'frame' | 'rates', json: string): void {
  socket.conn.write(`2["${event}",${json}]`);
}
