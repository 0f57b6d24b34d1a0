import { sql, type RawBuilder } from 'kysely';
import type { Access } from '#shared/access/permissions';
import { dateIn } from '#shared/calendar/zone';
import { money } from '#shared/money/money';
import { getFigures } from '#shared/reports/dashboard';
import { amountOrNull, worthOf } from '#streams/risk/holdings';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { valuedBefore, type CauseKind, type StepOf } from '../modules/money/ledger/index.js';
import { tenantOf } from '../modules/parties/tenants/index.js';
import { DEALING } from './builder/dealing.js';
import { boundsOf } from './sql.js';
import { NOT_STANDING } from './standing.js';

interface Figure {
  readonly label: string;
  readonly access: Access;
  readonly shows: 'count' | 'value' | 'both';
  /** A currency and minor units for each thing that it counts. */
  rows(since: Date): RawBuilder<unknown>;
}

const NEVER = new Date('9999-01-01');

const DEALS = ['CLIENT-SERVICE.CONVERSION:create', 'BUSINESS-CENTRE.CONVERSION:read'] as const;
const SETTLES = ['BUSINESS-CENTRE.PAYMENT:read', 'BUSINESS-CENTRE.DEPOSIT:read'] as const;
const MONITORS = ['COMPLIANCE.TRANSACTION-MONITORING:read'] as const;

const walletMoves = <Kind extends CauseKind>(since: Date, kind: Kind, step: StepOf<Kind>) =>
  sql`select currency, abs(minor) from wallet_entries where created_at >= ${since} and cause_kind = ${kind} and cause_step = ${step}`;

const FIGURES: Readonly<Record<string, Figure>> = {
  conversions: {
    label: 'Converted today',
    access: DEALS,
    shows: 'both',
    rows: (since) =>
      sql`select r.sell_currency, sum(r.sell_minor) from ${DEALING.conversions.rows(since, NEVER)}
        and r.status <> all(${NOT_STANDING.conversions}::text[]) group by r.family_id, r.sell_currency`,
  },
  revenue: {
    label: 'Revenue today',
    access: ['BUSINESS-CENTRE.REVENUE:read'],
    shows: 'value',
    rows: (since) =>
      sql`select currency, minor from postings as p where posted_at >= ${since} and not ${valuedBefore('p', since)} and kind like '%Revenue'`,
  },
  unsettled: {
    label: 'Deals to settle',
    access: [...DEALS, ...SETTLES],
    shows: 'both',
    rows: () =>
      sql`select sell_currency, sell_minor from conversions where status in ('processing', 'overdue')`,
  },
  deposits: {
    label: 'Received today',
    access: SETTLES,
    shows: 'both',
    rows: (since) => walletMoves(since, 'deposit', 'credited'),
  },
  payments: {
    label: 'Paid today',
    access: SETTLES,
    shows: 'both',
    rows: (since) => walletMoves(since, 'payment', 'completed'),
  },
  clientMoney: {
    label: 'Client money held',
    access: ['REPORT.CASHLADDER:read'],
    shows: 'value',
    rows: () => sql`select currency, available + reserved + frozen + margin + collateral from balances`,
  },
  alerts: {
    label: 'Alerts raised today',
    access: MONITORS,
    shows: 'count',
    rows: (since) => sql`select '', 0 from alerts where created_at >= ${since}`,
  },
  held: {
    label: 'Payments held',
    access: MONITORS,
    shows: 'both',
    rows: () => sql`select currency, minor from payments where status = 'held'`,
  },
  clients: {
    label: 'Active clients',
    access: [
      'CLIENT-MANAGEMENT.ONBOARDING:read',
      'COMPLIANCE.ONBOARDING:read',
      'SENIOR-MANAGEMENT.COMPANY-APPROVAL:read',
    ],
    shows: 'count',
    rows: () => sql`select '', 0 from companies where status = 'active'`,
  },
};

async function figuresFor(context: ReadContext<User>) {
  const { timeZone, baseCurrency } = await tenantOf(context);
  const today = dateIn(timeZone, context.now);
  const [since] = boundsOf({ from: today, to: today }, timeZone);
  const figures = [];
  for (const [id, figure] of Object.entries(FIGURES).filter(([, { access }]) => may(context.actor, access))) {
    const { rows } = await sql<{ currency: string; minor: string; count: bigint }>`
      select currency, sum(minor)::numeric as minor, count(*) from (${figure.rows(since)}) as counted (currency, minor) group by 1`.execute(
      context.tx,
    );
    const amounts = rows.map(({ currency, minor }) => money(currency, BigInt(minor)));
    figures.push({
      id,
      label: figure.label,
      count: figure.shows === 'value' ? null : rows.reduce((sum, { count }) => sum + Number(count), 0),
      value: figure.shows === 'count' ? null : amountOrNull(worthOf(amounts, context.market, baseCurrency)),
    });
  }
  return figures;
}

export const dashboardReport: Module = { routes: [read(getFigures, figuresFor)] };
