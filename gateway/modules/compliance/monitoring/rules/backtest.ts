import { DAY_MS, HOUR_MS } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { amountOf } from '#shared/money/money';
import type { backtestRule, RuleDraft } from '#shared/modules/compliance/monitoring/rules';
import type { ReadContext } from '#gateway/platform/commands/context';
import { kindOf, type Flow } from '../movements.js';
import { prepare, runCheck } from './run.js';
import { getRule } from './store.js';

const MOST_TESTED = 20_000;
const MOST_SHOWN = 200;

async function alertsOf<F extends Flow>(
  context: ReadContext,
  { mode, test }: Pick<RuleDraft, 'mode' | 'test'>,
  flows: readonly F[],
) {
  const check = await prepare(context, test);
  const quietMs = mode === 'retrospective' ? (check.quietHours ?? 0) * HOUR_MS : 0;
  const quietUntil = new Map<string, number>();
  return (await runCheck(context, check, flows)).filter(({ flow: { companyId, createdAt } }) => {
    if (quietMs > 0 && createdAt.getTime() < (quietUntil.get(companyId) ?? 0)) return false;
    quietUntil.set(companyId, createdAt.getTime() + quietMs);
    return true;
  });
}

/** Replays the draft, and the version in force, over the same transactions. A rule that is off raises nothing. */
export async function backtest(context: ReadContext, draft: BodyOf<typeof backtestRule>) {
  const current = draft.ruleId === undefined ? undefined : await getRule(context, draft.ruleId);
  const newestFirst = await context.tx
    .selectFrom('movements')
    .innerJoin('companies', 'companies.id', 'movements.companyId')
    .selectAll('movements')
    .select('companies.name as companyName')
    .where('movements.createdAt', '>', new Date(context.now.getTime() - draft.days * DAY_MS))
    .orderBy('movements.seq', 'desc')
    .limit(MOST_TESTED)
    .execute();
  const flows = newestFirst.toReversed();
  const [before, after] = [
    current?.enabled ? await alertsOf(context, current, flows) : [],
    await alertsOf(context, draft, flows),
  ];

  function only(these: typeof after, those: typeof after) {
    const others = new Set(those.map(({ flow }) => flow.id));
    return these.filter(({ flow }) => !others.has(flow.id)).toReversed();
  }
  const shown = (alerts: typeof after) =>
    alerts.slice(0, MOST_SHOWN).map(({ flow, inputs }) => ({
      ...flow,
      inputs,
      kind: kindOf(flow),
      currencyCode: flow.currency,
      amount: amountOf(flow),
      creationTime: flow.createdAt.toISOString(),
    }));
  const [added, dropped] = [only(after, before), only(before, after)];
  return {
    transactions: flows.length,
    from: flows[0]?.createdAt.toISOString() ?? null,
    currentAlerts: before.length,
    draftAlerts: after.length,
    addedCount: added.length,
    droppedCount: dropped.length,
    added: shown(added),
    dropped: shown(dropped),
  };
}
