import type { Socket } from 'socket.io';
import type { Access } from '#shared/access/permissions';
import type { SubscribeRequest } from '#shared/contract/feed';
import type { User } from '../actor.js';

export interface Subscription {
  /** Starts sending. It is called straight after the request has been acknowledged. */
  begin(): void;
  end(): void;
}

/** Something that a socket can subscribe to: a record feed, or the rates. */
export interface Channel {
  readonly name: string;
  readonly access: Access;
  open(socket: Socket, viewer: User, request: SubscribeRequest): Promise<Subscription>;
}
