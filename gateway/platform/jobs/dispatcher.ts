import { Rota } from '../rota.js';
import { LANES, NOBODY, QUEUES, type Line, type Queue } from './lanes.js';
import type { Waiter } from './lock-waits.js';

interface Turn {
  readonly line: Line;
  isAside: boolean;
  readonly ended: Promise<void>;
}

/** Decides whose turn it is, in memory: a lane that has no work costs the database nothing. */
export class Dispatcher {
  private readonly rotas = new Map(QUEUES.map((queue) => [queue, new Rota<Line>()]));
  private readonly turns = new Map<string, Turn>();
  /** Lines that got more work during their turn. They go to the back when it ends. */
  private readonly again = new Set<string>();
  private isStopped = false;

  constructor(
    private readonly isOpen: (queue: Queue) => boolean,
    /** Says whether the line has more. It never rejects. */
    private readonly serve: (line: Line, waiter: Waiter) => Promise<boolean>,
  ) {}

  /** These lines may have work. */
  wake(lines: readonly Line[]): void {
    for (const line of lines) {
      if (this.turns.has(keyOf(line))) this.again.add(keyOf(line));
      else if (this.isOpen(line.queue)) this.rotas.get(line.queue)?.add(line.tenantId, line.party, line);
    }
    for (const queue of new Set(lines.map((line) => line.queue))) this.fill(queue);
  }

  /** Resolves once the turns that are under way have ended: those of the lanes that meet a condition. */
  async idle(isAwaited: (queue: Queue) => boolean): Promise<void> {
    await Promise.all(
      [...this.turns.values()].flatMap(({ line, ended }) => (isAwaited(line.queue) ? [ended] : [])),
    );
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.idle(() => true);
  }

  private fill(queue: Queue): void {
    if (this.isStopped || !this.isOpen(queue)) return;
    const { width, callsOut } = LANES[queue];
    const turns = [...this.turns.values()].filter(({ line }) => line.queue === queue);
    // A turn that stepped aside still makes its calls, so an outside system gets at most twice the width.
    const room = Math.min(
      width - turns.filter(({ isAside }) => !isAside).length,
      callsOut ? 2 * width - turns.length : width,
    );
    for (let free = room; free > 0; free--) {
      const line = this.rotas.get(queue)?.next();
      if (!line) return;
      this.begin(line);
    }
  }

  private begin(line: Line): void {
    const { queue, party } = line;
    const waiter: Waiter = {
      party: line.tenantId + party,
      expectsWait: () =>
        turn.isAside ||
        (party !== NOBODY &&
          [...this.turns.values()].some((other) => other !== turn && other.line.party === party)),
      stepAside: () => {
        turn.isAside = true;
        this.fill(queue);
      },
    };
    const ended = this.serve(line, waiter).then((hasMore) => {
      this.turns.delete(keyOf(line));
      if (this.again.delete(keyOf(line)) || hasMore) this.wake([line]);
      else this.fill(queue);
    });
    const turn: Turn = { line, isAside: false, ended };
    this.turns.set(keyOf(line), turn);
  }
}

const keyOf = ({ queue, tenantId, party }: Line) => `${queue} ${tenantId} ${party}`;
