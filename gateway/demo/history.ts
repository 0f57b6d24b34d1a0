import { addDays, isWeekend, MINUTE_MS } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { parseMoney } from '#shared/money/money';
import { receiveBankCredit } from '../modules/transfers/deposits/index.js';
import { ownCompanyId } from '../platform/actor.js';
import type { ManualClock } from '../platform/clock.js';
import type { TableOf } from '../platform/db/tables.js';
import type { Gateway } from '../platform/gateway.js';
import { keepEndedDays } from '../reports/general-ledger/index.js';
import { PARTS } from './parts/index.js';
import { rejectAlerts, workQueues } from './back-office.js';
import {
  BACKGROUND_CLIENTS,
  FEATURED_CLIENTS,
  HISTORY_DAYS,
  WATCHED_PAYEE,
  type DemoClient,
} from './cast.js';
import { CLIENT_STORIES, convert, leaveOrder, pay, payAbroad, payByWire, topUp } from './client-stories.js';
import type { Stage } from './stage.js';

declare module '../platform/db/tables.js' {
  interface Tables {
    demoProgress: TableOf<{ step: string }>;
  }
}

/** Long enough for two tenants to play today, one after the other. */
const TODAY_MINUTES = 150;

export async function companyIdsOf(stage: Stage, clients: readonly DemoClient[]): Promise<string[]> {
  const ids: string[] = [];
  for (const client of clients) ids.push(ownCompanyId(await stage.user(client.users[0].username)));
  return ids;
}

/** Plays the tenants' last two weeks. Their steps take turns, since each moves the market and the clock of all. */
export async function playHistories(histories: readonly History[], until: Date): Promise<void> {
  const steps = [];
  for (const history of histories) steps.push(...(await history.stepsLeft(until)));
  for (const { play } of steps.sort((one, other) => one.start.getTime() - other.start.getTime()))
    await play();
}

/** One tenant's past, made through the real commands on a clock that it moves. */
export class History {
  constructor(
    private readonly gateway: Gateway,
    private readonly clock: ManualClock,
    private readonly stage: Stage,
    private readonly storiesPerDay: number,
  ) {}

  /** Each finished step is recorded, so a first start that was interrupted carries on where it stopped. */
  async stepsLeft(until: Date) {
    const { timeZone } = this.stage.tenant;
    const done = await this.stage.read(({ tx }) => tx.selectFrom('demoProgress').select('step').execute());
    const stepOf = (step: string, start: Date, work: () => Promise<void>) => ({
      step,
      start,
      play: async () => {
        if (start > this.clock.now()) this.clock.set(start);
        await this.pass(0);
        await work();
        await this.gateway.runSchedules(this.stage.tenant.id);
        await this.gateway.settle();
        await this.stage.asSystem(({ tx }) => tx.insertInto('demoProgress').values({ step }).execute());
      },
    });

    const lastDay = dateIn(timeZone, new Date(until.getTime() - 12 * 60 * MINUTE_MS));
    const steps = [
      stepOf('today', new Date(until.getTime() - TODAY_MINUTES * MINUTE_MS), () => this.today()),
    ];
    steps.push(
      stepOf('opening', momentIn(timeZone, addDays(lastDay, -HISTORY_DAYS), '08:00'), async () => {
        for (const part of PARTS) await part.firstThing?.(this.stage);
      }),
    );
    let isFirst = true;
    for (let back = HISTORY_DAYS; back >= 0; back--) {
      const day = addDays(lastDay, -back);
      const start = momentIn(timeZone, day, '09:00');
      if (back > 0 && !isWeekend(day)) {
        steps.push(stepOf(day, start, this.workingDay.bind(this, back, isFirst)));
        isFirst = false;
      } else steps.push({ step: day, start, play: () => this.idleDay(start) });
    }
    return steps.filter(({ step }) => !done.some((each) => each.step === step));
  }

  private async pass(minutes: number): Promise<void> {
    this.clock.advance(minutes * MINUTE_MS);
    // The second tick confirms a jump.
    this.stage.sandbox.rates.tick();
    this.stage.sandbox.rates.tick();
    await this.gateway.settle();
  }

  /** Nobody works, and the day before is frozen. */
  private async idleDay(start: Date): Promise<void> {
    if (start > this.clock.now()) this.clock.set(start);
    await keepEndedDays.run(this.gateway.platform.runner, this.stage.tenant.id);
  }

  private async workingDay(daysAgo: number, isFirst: boolean): Promise<void> {
    const { stage } = this;
    const [company, other, individual] = FEATURED_CLIENTS;
    const shift = {
      companyIds: await companyIdsOf(stage, [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS]),
      patienceMs: 0,
    };

    for (let story = 0; story < this.storiesPerDay; story++) {
      await this.pass(10 + stage.random() * 50);
      await stage.pick(CLIENT_STORIES)(
        stage,
        story === 0 ? company : stage.pick([other, ...BACKGROUND_CLIENTS]),
      );
    }
    if (daysAgo % 4 === 0) await payAbroad(stage, individual);
    if (daysAgo % 6 === 0) await payAbroad(stage, BACKGROUND_CLIENTS[0], WATCHED_PAYEE);

    await rejectAlerts(stage, shift);
    // A wired payment needs two confirmations, and then up to two authorisations.
    for (let round = 0; round < 4; round++) {
      await this.pass(5 + stage.random() * 10);
      await workQueues(stage, shift);
    }
    await this.pass(0);
    if (isFirst) for (const part of PARTS) await part.firstDay?.(stage);
    for (const part of PARTS) await part.workingDay?.(stage, daysAgo);
    await this.pass(20);
  }

  /** Leaves something in every queue, and the featured clients with money to spend. */
  private async today(): Promise<void> {
    const { stage } = this;
    const [company, other, individual] = FEATURED_CLIENTS;
    const everyone = {
      companyIds: await companyIdsOf(stage, [...FEATURED_CLIENTS, ...BACKGROUND_CLIENTS]),
      patienceMs: 0,
    };
    await workQueues(stage, everyone);
    await rejectAlerts(stage, everyone);

    for (const part of PARTS) await part.today?.(stage);
    await this.pass(1);

    await topUp(stage, company, 'AUD', 600_000);
    await topUp(stage, company, 'USD', 40_000);
    await topUp(stage, other, 'AUD', 150_000);
    await topUp(stage, individual, 'AUD', 12_000);
    for (const client of BACKGROUND_CLIENTS) {
      await this.pass(8);
      await payAbroad(stage, client);
      await leaveOrder(stage, client, 0.4 + stage.random());
      await this.pass(8);
      await leaveOrder(stage, client, 0.2 + stage.random() / 2);
    }
    await leaveOrder(stage, company, 2.5);
    await payByWire(stage, stage.pick(BACKGROUND_CLIENTS));
    await this.pass(15);
    await payAbroad(stage, BACKGROUND_CLIENTS[0], WATCHED_PAYEE);
    await stage.as('client.member', (context) =>
      pay(stage, context, 'Southern Cross Freight Pty Ltd', parseMoney('14250', 'AUD')),
    );
    await stage.as('client.member', (context) =>
      convert(context, stage.tenant.baseCurrency, parseMoney('22000', 'EUR')),
    );
    await payByWire(stage, individual);
    await this.pass(1);
    for (const part of PARTS) await part.lastThing?.(stage);
    const stray = {
      amount: parseMoney('4820', stage.tenant.baseCurrency),
      payerName: 'J & K Holdings',
      paymentReference: 'invoice 88',
    };
    await stage.asSystem(async (context) =>
      receiveBankCredit(context, await stage.sandbox.bank.credit(context.tx, stray)),
    );
    await this.pass(5);
  }
}
