// What clients and a price feed do to a running installation, as a careful program would: nothing is given up for lost.
import { randomUUID } from 'node:crypto';
import { setTimeout as backOff } from 'node:timers/promises';
import { BehaviorSubject, Observable } from 'rxjs';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { foldFrames, followFeed } from '#streams/live/follow';
import { paymentTo, SELL_AUD } from '../support/business';

const BACK_OFF_MS = 200;
const MAX_ATTEMPTS = 400;
const MAX_COMMANDS = 3000;
const SENDERS = 4;

/** Repeats a call, with one Idempotency-Key, until its outcome is known. */
export async function untilAnswered(caller, method, path, body?) {
  const headers = { 'Idempotency-Key': randomUUID() };
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const reply = await caller.send(method, path, body, headers).catch(() => ({ status: 502 }));
    if (reply.status === 500) throw new Error(`${path} failed unexpectedly`);
    if (reply.status < 500 && reply.status !== 429) return reply;
    await backOff(BACK_OFF_MS);
  }
  throw new Error(`${path} was never answered`);
}

/** Conversions, payments, orders and deposits. */
export class MixedLoad {
  /** By path, the id of every command that was acknowledged. */
  acknowledged = new Map();
  refusals = new Set();
  count = 0;
  private sent = 0;
  private senders = [];
  private isRunning = false;

  constructor(
    private readonly client,
    private readonly beneficiary,
  ) {}

  start() {
    this.isRunning = true;
    this.senders = Array.from({ length: SENDERS }, async () => {
      while (this.isRunning && this.sent < MAX_COMMANDS) await this.sendNext();
    });
  }

  async stop() {
    this.isRunning = false;
    await Promise.all(this.senders);
  }

  async send(path, body) {
    const data = await this.post(path, body);
    if (!data) return undefined;
    this.acknowledged.set(path, [...(this.acknowledged.get(path) ?? []), data.id]);
    this.count++;
    return data;
  }

  private async post(path, body) {
    const { status, code, data } = await untilAnswered(this.client, 'POST', path, body);
    if (status === 200) return data;
    this.refusals.add(code);
    return undefined;
  }

  private async sendNext() {
    const turn = this.sent++;
    const amount = (100 + turn / 100).toFixed(2);
    if (turn % 4 === 0) return this.send('payment/payments', paymentTo(this.beneficiary, amount));
    if (turn % 4 === 1) return this.send('trade/orders', { ...SELL_AUD, amount, rate: '0.7' });
    if (turn % 4 === 2) return this.send('payment/deposits', { currencyCode: 'AUD', amount });
    const quote = await this.post('rate/quotes', { ...SELL_AUD, amount });
    if (quote) await this.send('trade/conversions', { quoteId: quote.id, settlementType: 'eWallet' });
  }
}

/** Follows feeds on one socket that reconnects, as the console does. `rows[feed]` holds each one's folded frames. */
export function liveViewer({ url, token }, feeds) {
  const socket = io(url, {
    auth: { token },
    transports: ['websocket'],
    forceNew: true,
    reconnectionDelay: BACK_OFF_MS,
    reconnectionDelayMax: 1000,
  });
  const connected$ = new BehaviorSubject(false);
  const viewer = { rows: {}, bid: undefined, wire: () => socket.io.engine.transport.ws };
  let isClosed = false;
  const later = (work) => setTimeout(() => isClosed || work(), BACK_OFF_MS);
  const subscribe = (request) =>
    socket.emit('subscribe', request, ({ ok }) => ok || later(() => socket.connected && subscribe(request)));

  socket.on('connect', () => {
    connected$.next(true);
    subscribe({ feed: 'rates', filter: { pairs: ['AUDUSD'] } });
  });
  socket.on('disconnect', () => connected$.next(false));
  socket.on('connect_error', () => socket.active || later(() => socket.connect()));
  socket.on('rates', ([[, bid]], acknowledge) => {
    viewer.bid = bid;
    acknowledge?.();
  });

  const framesOf = (feed, cursor) =>
    new Observable((subscriber) => {
      const receive = (frame, acknowledge) => {
        if (frame.feed !== feed) return;
        subscriber.next(frame);
        acknowledge?.();
      };
      socket.on('frame', receive);
      subscribe({ feed, cursor, filter: { limit: 10_000 } });
      return () => socket.off('frame', receive);
    });
  for (const feed of feeds)
    followFeed(connected$, (cursor) => framesOf(feed, cursor))
      .pipe(foldFrames())
      .subscribe((rows) => (viewer.rows[feed] = rows));

  onTestFinished(() => {
    isClosed = true;
    socket.disconnect();
  });
  return viewer;
}
