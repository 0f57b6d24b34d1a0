import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { addDays } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { Decimal } from '#shared/money/money';
import { recordCandles } from './corrections';

const ZONE = 'Australia/Sydney';

export const sum = (amounts) => amounts.reduce((total, amount) => total.plus(amount), Decimal(0)).toFixed(2);
export const byKey = (rows, key, value = 'amount') =>
  Object.fromEntries(rows.map((row) => [row[key], row[value]]));
export const todayOn = (desk) => dateIn(ZONE, desk.clock.now());

export const profitOf = async (desk, from, to, by = 'day') =>
  (await desk.as('admin')).get(`report/profit?from=${from}&to=${to}&by=${by}`);

/** The market stays as it is until midnight, and the clock then goes to 11:00 on that day. */
export async function goTo(desk, day) {
  desk.clock.set(momentIn(ZONE, todayOn(desk), '23:59'));
  desk.retick();
  await recordCandles(desk);
  await desk.advanceTo(momentIn(ZONE, day, '11:00'));
}

export const nextDay = (desk) => goTo(desk, addDays(todayOn(desk), 1));

/** Each bridge leads to the profit, with nothing unexplained and only cents of rounding. */
export function expectBridged({ total, realised, unrealised, parts, groups, bridge }, mostRounding = 0.1) {
  expect([sum([realised, unrealised]), sum(parts.map(({ amount }) => amount))]).toEqual([total, total]);
  expect(sum(groups.map((group) => group.total))).toBe(total);
  for (const [name, lines] of Object.entries(bridge)) {
    const { rounding = 0, unexplained } = byKey(lines, 'id');
    expect([sum(lines.map(({ amount }) => amount)), unexplained], name).toEqual([total, undefined]);
    expect(Math.abs(rounding), `${name}: ${JSON.stringify(lines)}`).toBeLessThanOrEqual(mostRounding);
  }
}

/** What hledger makes of a journal: each account's balance to this depth, with a debit positive. */
export function hledgerBalances(journal, depth) {
  const args = ['-f', '-', 'balance', '--flat', '--no-total', `--depth=${depth}`, '-O', 'csv'];
  const rows = Papa.parse(execFileSync('hledger', args, { input: journal }).toString().trim(), {
    header: true,
  }).data;
  return Object.fromEntries(rows.map(({ account, balance }) => [account, balance.replace(' AUD', '')]));
}

/** Every figure that the books give for a period. A provider's name is no figure, and a correction can change it. */
export async function figuresOf(desk, from, to) {
  const [admin, period] = [await desk.as('admin'), `from=${from}&to=${to}`];
  const paths = [
    ...['pair', 'dealer'].map((by) => `profit?${period}&by=${by}`),
    ...['balancesheet', 'closingmarkets', 'valuations'].map((name) => `${name}?day=${to}`),
    `revenue?${period}`,
    `journal?${period}&format=hledger`,
    `trialbalance?before=${momentIn(ZONE, addDays(to, 1), '00:00').toISOString()}`,
  ];
  const figures = {};
  for (const path of paths) {
    const reply = await admin.get(`report/${path}`);
    figures[path] = Buffer.isBuffer(reply)
      ? reply.toString()
      : { ...reply, closedTo: null, deals: reply.deals?.map((deal) => ({ ...deal, counterparty: null })) };
  }
  return figures;
}
