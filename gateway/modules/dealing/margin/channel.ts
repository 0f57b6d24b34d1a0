// The `clientMargin` subscription. A tenant's clients are valued once a round, however many people watch.
import type { Socket } from 'socket.io';
import type { Frame } from '#shared/contract/feed';
import {
  CLIENT_MARGIN,
  listMarginPositions,
  type ClientMargin,
} from '#shared/modules/dealing/margin/contract';
import { SYSTEM, type User } from '#gateway/platform/actor';
import type { Channel } from '#gateway/platform/feeds/channel';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import { mapInTurns } from '#gateway/platform/turns';
import type { OpenBook } from './book/open-book.js';
import { watchedClients } from './standings.js';

const ROUND_MS = 500;
/** A large book gets fewer rounds, so that it takes no more than about a tenth of the gateway's time. */
const RESTS_PER_ROUND = 9;
const LONGEST_REST_MS = 3000;

type Round = Awaited<ReturnType<typeof roundOf>>;

async function roundOf({ runner }: Platform, book: OpenBook, tenantId: string) {
  const { clients, standingOf, declarationFor } = await runner.read(tenantId, SYSTEM, (context) =>
    watchedClients(context, book),
  );
  const rows = await mapInTurns(clients, (client) => {
    const row = { ...standingOf(client), openDeals: client.deals.length + client.options.length };
    return { row, text: JSON.stringify(row) };
  });
  return { rows, declarationFor };
}

/** It sends the rows that differ from those that the viewer has, and one frame at a time, so none queue on a slow line. */
function senderTo(
  socket: Socket,
  viewer: User,
  key: string,
  isFollowing: () => boolean,
): (round: Round) => void {
  let sent: Map<string, string> | undefined;
  let [frames, isWaiting] = [0, false];
  let owed: Round | undefined;

  return function send(round) {
    owed = isWaiting ? round : undefined;
    if (isWaiting) return;
    const [before, after] = [sent, new Map<string, string>()];
    const upserts: ClientMargin[] = [];
    for (const { row, text } of round.rows) {
      const declaration = round.declarationFor(viewer, row.id);
      after.set(row.id, declaration ? text + declaration.id : text);
      if (before?.get(row.id) !== after.get(row.id)) upserts.push({ ...row, declaration });
    }
    const removals = [...(before?.keys() ?? [])].filter((id) => !after.has(id));
    if (before && upserts.length + removals.length === 0) return;

    const [kind, from, to] = before ? (['delta', frames, ++frames] as const) : (['snapshot', 0, 0] as const);
    [sent, isWaiting] = [after, true];
    socket.emit(
      'frame',
      { feed: CLIENT_MARGIN, key, kind, from, to, upserts, removals } satisfies Frame,
      () => {
        isWaiting = false;
        if (owed && isFollowing()) send(owed);
      },
    );
  };
}

/** One tenant's rounds, for as long as anyone follows them. */
class Board {
  readonly senders = new Set<(round: Round) => void>();
  readonly pump: Pump;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly next: () => Promise<Round>,
    onError: (error: unknown) => void,
  ) {
    this.pump = new Pump(() => this.play(), onError);
    this.rest(0);
  }

  async close(): Promise<void> {
    await this.pump.stop();
    clearTimeout(this.timer);
  }

  private async play(): Promise<void> {
    const startMs = performance.now();
    try {
      const round = await this.next();
      for (const send of this.senders) send(round);
    } finally {
      this.rest(performance.now() - startMs);
    }
  }

  private rest(workedMs: number): void {
    clearTimeout(this.timer);
    const restMs = Math.min(LONGEST_REST_MS, Math.max(ROUND_MS, workedMs * RESTS_PER_ROUND));
    this.timer = setTimeout(() => this.pump.wake(), restMs);
  }
}

export function clientMarginChannel(platform: Platform, book: OpenBook): Channel & Service {
  const boards = new Map<string, Board>();
  const closing = new Set<Promise<void>>();

  function join(tenantId: string, send: (round: Round) => void): void {
    const board =
      boards.get(tenantId) ??
      new Board(
        () => roundOf(platform, book, tenantId),
        (err) => platform.log.error({ err }, 'Client margin could not be valued'),
      );
    boards.set(tenantId, board);
    board.senders.add(send);
  }

  function leave(tenantId: string, send: (round: Round) => void): void {
    const board = boards.get(tenantId);
    if (!board?.senders.delete(send) || board.senders.size > 0) return;
    boards.delete(tenantId);
    const closed: Promise<void> = board.close().then(() => void closing.delete(closed));
    closing.add(closed);
  }

  return {
    name: CLIENT_MARGIN,
    access: listMarginPositions.access,

    async open(socket, viewer, { key = CLIENT_MARGIN }) {
      const send = senderTo(
        socket,
        viewer,
        key,
        (): boolean => boards.get(viewer.tenantId)?.senders.has(send) === true,
      );
      const first = await roundOf(platform, book, viewer.tenantId);
      return {
        begin() {
          send(first);
          join(viewer.tenantId, send);
        },
        end: () => leave(viewer.tenantId, send),
      };
    },

    start() {},

    async idle() {
      for (const { pump } of boards.values()) {
        pump.wake();
        await pump.idle();
      }
    },

    async stop() {
      await Promise.all([...closing, ...[...boards.values()].map((board) => board.close())]);
    },
  };
}
