import { fileRefusals } from '#shared/files/contract';
import { Rota } from '../rota.js';

/** A client company, or one employee. */
export interface Sender {
  readonly tenantId: string;
  readonly party: string;
}

const AT_ONCE = 2;
const MOST_WAITING = 30;
/** The places beyond those are for senders who have none, so that a few cannot keep everyone else out. */
const MOST_WAITING_WITH_FIRSTS = 60;
const MOST_WAITING_OF_ONE = 10;
const LONGEST_WAIT_MS = 60_000;

/** What the gateway fetches for itself waits for as long as it takes, since a refusal would set a good file aside. */
const GATEWAY: Sender = { tenantId: '', party: '' };

interface Line extends Sender {
  readonly waiting: (() => void)[];
}

/** Bounds the threads that read files. Senders take turns, and each has at most one thread. */
export class ReadingTurns {
  private readonly lines = new Map<string, Line>();
  private readonly rota = new Rota<Line>();
  private reading = 0;

  async take<Result>(sender: Sender | undefined, read: () => Promise<Result>): Promise<Result> {
    const line = await this.wait(sender ?? GATEWAY);
    try {
      return await read();
    } finally {
      this.reading--;
      this.rota.add(line.tenantId, line.party, line);
      this.admit();
    }
  }

  private wait(sender: Sender): Promise<Line> {
    const known = this.lines.get(keyOf(sender));
    const line = known ?? { ...sender, waiting: [] };
    const inAll = [...this.lines.values()].reduce((sum, { waiting }) => sum + waiting.length, 0);
    const most = line.waiting.length === 0 ? MOST_WAITING_WITH_FIRSTS : MOST_WAITING;
    if (sender !== GATEWAY && (inAll >= most || line.waiting.length >= MOST_WAITING_OF_ONE))
      return Promise.reject(fileRefusals.tooManyUploads());

    return new Promise((resolve, reject) => {
      const giveUp = () => {
        line.waiting.splice(line.waiting.indexOf(begin), 1);
        reject(fileRefusals.tooManyUploads());
      };
      const timer = sender === GATEWAY ? undefined : setTimeout(giveUp, LONGEST_WAIT_MS);
      const begin = () => {
        clearTimeout(timer);
        resolve(line);
      };
      line.waiting.push(begin);
      if (known) return;
      this.lines.set(keyOf(sender), line);
      this.rota.add(line.tenantId, line.party, line);
      this.admit();
    });
  }

  private admit(): void {
    while (this.reading < AT_ONCE) {
      const line = this.rota.next();
      if (!line) return;
      const begin = line.waiting.shift();
      if (begin) this.reading++;
      else this.lines.delete(keyOf(line));
      begin?.();
    }
  }
}

const keyOf = ({ tenantId, party }: Sender) => `${tenantId} ${party}`;

const turns = new ReadingTurns();
const senders = new WeakMap<Uint8Array, Sender>();

export const noteSender = (content: Uint8Array, sender: Sender): void => void senders.set(content, sender);

/** Reads in the turn of whoever uploaded these bytes. The wait can be long, so no transaction may be open. */
export const inSendersTurn = <Result>(content: Uint8Array | undefined, read: () => Promise<Result>) =>
  turns.take(content && senders.get(content), read);
