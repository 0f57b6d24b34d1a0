import { sql } from 'kysely';
import { HOUR_MS } from '#shared/calendar/date';
import type { Firing } from '#shared/modules/compliance/monitoring/contract';
import type { RuleInput, RuleTest } from '#shared/modules/compliance/monitoring/rules';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../../parties/tenants/index.js';
import type { Flow } from '../movements.js';
import { checkOf, type Check, type Measure } from './checks.js';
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
): Promise<{ flow: F; inputs: RuleInput[] }[]> {
  const concerned = flows.filter((flow) => check.concerns(flow));
  const measures = new Map<string, Measure>();
  if (check.measure && concerned.length > 0) {
    const { rows } = await sql<Measure & { id: string }>`
      select m.id, measured.* from movements m, lateral (${check.measure}) measured where m.id = any(${concerned.map(({ id }) => id)})`.execute(
      tx,
    );
    for (const row of rows) measures.set(row.id, row);
  }
  return concerned.flatMap((flow) => {
    const inputs = check.judge(flow, measures.get(flow.id) ?? {});
    return inputs ? [{ flow, inputs }] : [];
  });
}

async function isQuiet(
  { tx }: ReadContext,
  rule: Rule,
  { quietHours }: Check,
  { companyId, createdAt }: Flow,
): Promise<boolean> {
  if (rule.mode === 'realTime' || quietHours === undefined) return false;
  const ticket = await tx
    .selectFrom('alerts')
    .select('id')
    .where('companyId', '=', companyId)
    .where('createdAt', '>', new Date(createdAt.getTime() - quietHours * HOUR_MS))
    .where(sql<boolean>`firings @> ${JSON.stringify([{ ruleId: rule.id }])}::jsonb`)
    .limit(1)
    .executeTakeFirst();
  return ticket !== undefined;
}

export const firingKeyOf = (rule: Rule, flow: Flow) => `${rule.id}:${flow.fingerprint}`;

export async function firingsOf(context: ReadContext, rules: readonly Rule[], flow: Flow): Promise<Firing[]> {
  const firings: Firing[] = [];
  for (const rule of rules) {
    const check = await prepare(context, rule.test);
    const [fired] = await runCheck(context, check, [flow]);
    if (!fired || (await isQuiet(context, rule, check, flow))) continue;
    firings.push({
      key: firingKeyOf(rule, flow),
      ruleId: rule.id,
      ruleVersion: rule.version,
      ruleName: rule.name,
      inputs: fired.inputs,
      passedWith: null,
    });
  }
  return firings;
}
