import { randomUUID } from 'node:crypto';
import type { Generated } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { RuleDraft } from '#shared/modules/compliance/monitoring/rules';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { requireVersion } from '#gateway/platform/records/versions';

export interface Rule extends RuleDraft {
  readonly id: string;
  readonly version: number;
  readonly changedBy: string;
  /** Of this version. */
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    rules: TableOf<Rule, 'test'>;
    ruleVersions: TableOf<Omit<Rule, 'id'> & { id: Generated<string>; ruleId: string }, 'test'>;
  }
}

export function enabledRules({ tx }: ReadContext): Promise<Rule[]> {
  return tx.selectFrom('rules').selectAll().where('enabled', '=', true).orderBy('seq').execute();
}

export async function getRule({ tx }: ReadContext, id: string): Promise<Rule> {
  const rule = await tx.selectFrom('rules').selectAll().where('id', '=', id).executeTakeFirst();
  if (!rule) throw refusals.notFound();
  return rule;
}

async function save(
  context: CommandContext,
  before: Rule | undefined,
  { name, mode, enabled, test }: RuleDraft,
): Promise<Rule> {
  const { tx, actor, now } = context;
  const id = before?.id ?? randomUUID();
  const version = {
    name,
    mode,
    enabled,
    test,
    version: (before?.version ?? 0) + 1,
    changedBy: actor.name,
    createdAt: now,
  };
  const row = { ...version, test: JSON.stringify(test) };
  await tx
    .insertInto('rules')
    .values({ ...row, id })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
  await tx
    .insertInto('ruleVersions')
    .values({ ...row, ruleId: id })
    .execute();
  const after = { ...version, id };
  context.changed({
    type: 'rule.saved',
    id,
    staffOnly: true,
    before: before && { ...before, seq: undefined, tenantId: undefined },
    after,
  });
  return after;
}

export const createRule = (context: CommandContext, draft: RuleDraft) => save(context, undefined, draft);

export async function updateRule(
  context: CommandContext,
  id: string,
  draft: RuleDraft,
  expectedVersion?: number,
): Promise<Rule> {
  await context.tx.selectFrom('rules').select('id').where('id', '=', id).forUpdate().execute();
  const before = await getRule(context, id);
  requireVersion(expectedVersion, before.version);
  return save(context, before, draft);
}
