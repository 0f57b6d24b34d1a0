import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, inject } from 'vitest';
import { DEMO_ENDPOINTS } from '#shared/contracts';
import { controlPanel } from '#gateway/demo/control-panel';
import { createSandbox } from '#gateway/demo/sandbox';
import { createGateway } from '#gateway/main';
import { findUser } from '#gateway/modules/parties/identity/index';
import { SYSTEM } from '#gateway/platform/actor';
import { allowanceOf } from '#gateway/platform/allow-list';
import { ManualClock } from '#gateway/platform/clock';
import { Database } from '#gateway/platform/db/database';
import { findProblems } from '#gateway/reports/verify';
import { Caller } from './caller';
import { createDatabase } from './databases';

/** A Tuesday, 11:00 in Sydney. The trade date is 2026-06-16 and AUDUSD spot is the 18th. */
const START = new Date('2026-06-16T01:00:00Z');

const OPENING_RATES = {
  AUDUSD: ['0.65000', '0.65010'],
  NZDUSD: ['0.60000', '0.60010'],
  EURUSD: ['1.16000', '1.16010'],
  GBPUSD: ['1.34000', '1.34010'],
  USDJPY: ['150.000', '150.010'],
  USDCNY: ['7.10000', '7.10200'],
  USDSGD: ['1.28000', '1.28020'],
};

const STAND_INS = { allowed: [allowanceOf('127.0.0.1')] };

const TOKEN_REUSE_MS = 15 * 60_000;

/**
 * A real gateway on its own copy of the template database, with a manual clock and sandbox adapters. It runs no
 * workers, so reactions happen when a test calls `settle`, and schedules when it calls `advance`.
 */
export class Desk {
  clock = new ManualClock(START);
  rates = new Map(Object.entries(OPENING_RATES));
  /** What the gateway has logged as an error. */
  errors = [];
  stored;
  database;
  sandbox;
  gateway;
  url;
  private callers = [];
  private signedIn = new Map();

  /** `adapters` replace the sandbox's, and other options go to `createGateway`. */
  async open({ adapters = {}, ...options } = {}) {
    const log = pino({ level: 'error' }, { write: (line) => this.errors.push(JSON.parse(line)) });
    const { clock } = this;
    this.stored ??= await createDatabase(inject('template'));
    const database = (this.database = await Database.open(this.stored.location, log));
    this.sandbox = createSandbox(database, clock);
    const extra = { endpoints: DEMO_ENDPOINTS, module: (platform) => controlPanel(platform, this.sandbox) };
    this.gateway = await createGateway({
      database,
      clock,
      log,
      extra,
      adapters: { ...this.sandbox, reach: STAND_INS, ...adapters },
      requestsPerTenSeconds: 1e6,
      ...options,
    });
    await this.gateway.start();
    this.url = await this.gateway.listen('127.0.0.1', 0);
    this.retick();
    return this;
  }

  /** Stops the gateway and keeps its data, so that `open` is a restart. */
  async stop() {
    for (const caller of this.callers.splice(0)) caller.close();
    this.signedIn.clear();
    await this.gateway?.stop();
    await this.database?.close();
  }

  async close() {
    await this.stop();
    await this.stored?.drop();
  }

  anonymous() {
    const caller = new Caller(this.url);
    this.callers.push(caller);
    return caller;
  }

  /** A signed-in caller. Ask again after moving the clock far, since id tokens expire. */
  async as(username, tenant = 'harbour') {
    const [key, nowMs] = [`${tenant}/${username}`, this.clock.now().getTime()];
    const known = this.signedIn.get(key);
    if (known && nowMs - known.atMs < TOKEN_REUSE_MS) return known.caller;
    const caller = (known ? await known.caller : this.anonymous()).signIn(username, tenant);
    this.signedIn.set(key, { caller, atMs: nowMs });
    return caller;
  }

  /** Sets a pair's price. It is sent twice, so that a jump is confirmed. */
  tick(pair, bid, ask = bid) {
    this.rates.set(pair, [bid, ask]);
    for (let sent = 0; sent < 2; sent++)
      this.sandbox.rates.ticks$.next({ pair, bid, ask, atMs: this.clock.now().getTime() });
  }

  retick() {
    for (const [pair, [bid, ask]] of this.rates) this.tick(pair, bid, ask);
  }

  resetRates() {
    this.rates = new Map(Object.entries(OPENING_RATES));
    this.retick();
  }

  settle() {
    return this.gateway.settle();
  }

  /** Lets time pass with the market unchanged, then runs every schedule and what follows from it. */
  async advance(ms) {
    await this.settle();
    this.clock.advance(ms);
    this.retick();
    await this.gateway.runSchedules();
    await this.settle();
  }

  advanceTo(moment) {
    return this.advance(new Date(moment).getTime() - this.clock.now().getTime());
  }

  /** Runs a module's command as the system, for set-up that has no endpoint. */
  run(command, tenant = 'harbour') {
    return this.gateway.platform.runner.runAsSystem(tenant, 'test set-up', command);
  }

  user(username, tenant = 'harbour') {
    return this.gateway.platform.runner.read(tenant, SYSTEM, (context) => findUser(context, username));
  }

  /** Raw SQL as the tables' owner. Column names come back in camel case. */
  async query(text) {
    return (await sql.raw(text).execute(this.database.owner)).rows;
  }

  async problems() {
    const { runner, tenantIds } = this.gateway.platform;
    const problems = [];
    for (const tenant of await tenantIds())
      problems.push(...(await runner.read(tenant, SYSTEM, findProblems)));
    return problems;
  }
}

/** One desk for the enclosing file or `describe`. Afterwards the ledger must verify, and no error may have been logged. */
export function useDesk(options?) {
  const desk = new Desk();
  beforeAll(() => desk.open(options));
  afterAll(async () => {
    try {
      await desk.settle();
      expect(await desk.problems()).toEqual([]);
      expect(desk.errors).toEqual([]);
    } finally {
      await desk.close();
    }
  });
  return desk;
}
