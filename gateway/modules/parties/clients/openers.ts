// One employee may give a new client its first user. That user could be the employee's own, so it is remembered.
import { sql, type Expression } from 'kysely';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    clientOpeners: TableOf<{ companyId: string; userId: string }>;
  }
}

export async function recordOpener({ tx, actor }: CommandContext, companyId: string): Promise<void> {
  if (actor.kind !== 'staff') return;
  await tx
    .insertInto('clientOpeners')
    .values({ companyId, userId: actor.id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export const openersOf = (companyId: Expression<unknown> | string) =>
  sql<string[]>`array(select user_id::text from client_openers where company_id = ${companyId})`;
