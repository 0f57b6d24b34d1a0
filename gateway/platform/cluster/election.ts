import pg from 'pg';
import type { Logger } from 'pino';
import { Pump } from '../pump.js';

const TRY_EVERY_MS = 500;
/** A leader gives up in half the time that the server waits before freeing its lock, so that two never overlap. */
const ANSWER_WITHIN_MS = 5000;
const SERVER_WAITS_MS = 10_000;

export interface Office {
  /** A gateway whose clock is in doubt leaves the lead to another. */
  readonly isFit: boolean;
  take(): Promise<void>;
  leave(): Promise<void>;
}

/** The leader is whichever gateway holds an advisory lock, on a connection of its own. The lock ends with that. */
export class Election {
  private client: pg.Client | undefined;
  private isHolding = false;
  private readonly pump: Pump;

  constructor(
    private readonly databaseUrl: string,
    private readonly office: Office,
    private readonly log: Logger,
  ) {
    this.pump = new Pump(
      () => this.stand(),
      (err) => log.warn({ err }, 'This gateway cannot lead for now'),
    );
  }

  /** Resolves after the first attempt, so a gateway that is alone already leads. */
  start(): Promise<void> {
    this.pump.pollEvery(TRY_EVERY_MS);
    return this.pump.idle();
  }

  reconsider(): Promise<void> {
    this.pump.wake();
    return this.pump.idle();
  }

  async stop(): Promise<void> {
    await this.pump.stop();
    await this.resign();
  }

  private async stand(): Promise<void> {
    if (!this.office.isFit) return this.resign();
    try {
      const client = this.client ?? (await this.connect());
      if (this.isHolding) return void (await client.query('select 1'));
      const { rows } = await client.query<{ won: boolean }>(
        `select pg_try_advisory_lock(hashtextextended('crossrate leader', 0)) as won`,
      );
      if (!rows[0]?.won) return;
      this.isHolding = true;
      this.log.info('This gateway now leads');
      await this.office.take();
    } catch (error) {
      await this.resign();
      throw error;
    }
  }

  private async connect(): Promise<pg.Client> {
    const client = new pg.Client({
      connectionString: this.databaseUrl,
      application_name: `crossrate election ${process.pid}`,
      connectionTimeoutMillis: ANSWER_WITHIN_MS,
      query_timeout: ANSWER_WITHIN_MS,
    });
    this.client = client.on('error', () => this.pump.wake());
    await client.connect();
    // A machine that vanishes closes no connection.
    await client.query(`set idle_session_timeout = ${SERVER_WAITS_MS}`);
    return client;
  }

  private async resign(): Promise<void> {
    const [client, wasHolding] = [this.client, this.isHolding];
    [this.client, this.isHolding] = [undefined, false];
    try {
      if (wasHolding) await this.office.leave();
    } finally {
      await client?.end();
    }
  }
}

/** With no database server there is no other gateway, so this one leads whenever it is fit to. */
export class Unopposed {
  private isHolding = false;
  private readonly pump: Pump;

  constructor(
    private readonly office: Office,
    log: Logger,
  ) {
    this.pump = new Pump(
      () => this.hold(office.isFit),
      (err) => log.error({ err }, "The leader's duties could not be started or stopped"),
    );
  }

  start(): Promise<void> {
    return this.hold(this.office.isFit);
  }

  reconsider(): Promise<void> {
    this.pump.wake();
    return this.pump.idle();
  }

  async stop(): Promise<void> {
    await this.pump.stop();
    await this.hold(false);
  }

  private async hold(isWanted: boolean): Promise<void> {
    if (isWanted === this.isHolding) return;
    this.isHolding = isWanted;
    await (isWanted ? this.office.take() : this.office.leave());
  }
}
