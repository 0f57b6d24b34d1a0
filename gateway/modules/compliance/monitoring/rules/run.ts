import { sql } from 'kysely';
import { HOUR_MS } from '#shared/calendar/date';
import type { Firing } from '#shared/modules/compliance/monitoring/contract';
import type { RuleInput, RuleTest } from '#shared/modules/compliance/monitoring/rules';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isAmong } from '#gateway/platform/db/sets';
import { tenantOf } from '../../../parties/tenants/index.js';
import type { Flow } from '../movements.js';
import { checkOf, type Check, type Measure } from './checks.js';
import { condensedFor, everyMovement } from './history.js';
import type { Rule } from './store.js';

export async function prepare(context: ReadContext, test: RuleTest): Promise<Check> {
  const { baseCurrency, countryCode } = await tenantOf(context);
  return checkOf(test, baseCurrency, countryCode);
}

/** The movements that fire a check, in the order given. Live monitoring and backtests both come through here. */
export async function runCheck<F extends Flow>(
  { tx }: ReadContext,
  check: Check,
  flows: readonly F[],
  { areOneClients = false } = {},
): Promise<{ flow: F; inputs: RuleInput[] }[]> {
  const concerned = flows.filter((flow) => check.concerns(flow));
  const measures = new Map<string, Measure>();
  if (check.measure && concerned.length > 0) {
    const [ids, { lookback }] = [concerned.map(({ id }) => id), check];
    const history =
      lookback && (areOneClients && ids.length > 1 ? condensedFor(ids, lookback) : everyMovement(lookback));
    const { rows } = await sql<Measure & { id: string }>`
      ${history ? sql`with ${history}` : sql``}
      select m.id, measured.* from movements m, lateral (${check.measure}) measured where ${isAmong('m.id', ids)}`.execute(
      tx,
    );
    for (const row of rows) measures.set(row.id, row);
  }
  return concerned.flatMap((flow) => {
    const inputs = check.judge(flow, measures.get(flow.id) ?? {});
    return inputs ? [{ flow, inputs }] : [];
  });
}

/** A pattern gets one retrospective ticket in its quiet time, so the first of these that is due quiets the rest. */
async function unlessQuiet<Fired extends { readonly flow: Flow }>(
  { tx }: ReadContext,
  rule: Rule,
  { quietHours }: Check,
  fired: readonly Fired[],
): Promise<readonly Fired[]> {
  if (rule.mode === 'realTime' || quietHours === undefined || !fired[0]) return fired;
  const quietFromMs = ({ flow }: Fired) => flow.createdAt.getTime() - quietHours * HOUR_MS;
  const ticket = await tx
    .selectFrom('alerts')
    .select('createdAt')
    .where('companyId', '=', fired[0].flow.companyId)
    .where('createdAt', '>', new Date(Math.min(...fired.map(quietFromMs))))
    .where(sql<boolean>`firings @> ${JSON.stringify([{ ruleId: rule.id }])}::jsonb`)
    .orderBy('createdAt', 'desc')
    .limit(1)
    .executeTakeFirst();
  return fired.filter((each) => !ticket || ticket.createdAt.getTime() <= quietFromMs(each)).slice(0, 1);
}

export const firingKeyOf = (rule: Rule, flow: Flow) => `${rule.id}:${flow.fingerprint}`;

/** By the rule's mode, and then by movement. `flowsFor` names those of one client that a rule is to judge. */
export async function firingsOf(
  context: ReadContext,
  rules: readonly Rule[],
  flowsFor: (rule: Rule) => readonly Flow[],
): Promise<Record<Rule['mode'], Map<string, Firing[]>>> {
  const firings = { realTime: new Map<string, Firing[]>(), retrospective: new Map<string, Firing[]>() };
  for (const rule of rules) {
    const flows = flowsFor(rule);
    if (flows.length === 0) continue;
    const check = await prepare(context, rule.test);
    const fired = await runCheck(context, check, flows, { areOneClients: true });
    for (const { flow, inputs } of await unlessQuiet(context, rule, check, fired)) {
      const { id: ruleId, version: ruleVersion, name: ruleName, mode } = rule;
      const firing = {
        key: firingKeyOf(rule, flow),
        ruleId,
        ruleVersion,
        ruleName,
        inputs,
        passedWith: null,
      };
      firings[mode].set(flow.id, [...(firings[mode].get(flow.id) ?? []), firing]);
    }
  }
  return firings;
}
