import type { CommandContext } from '#gateway/platform/commands/context';

/** Companies are locked in one order, so that two officers cannot deadlock. */
export async function lockOwnersOf(context: CommandContext, paymentIds: readonly string[]): Promise<void> {
  if (paymentIds.length === 0) return;
  const owners = await context.tx
    .selectFrom('payments')
    .select('companyId')
    .distinct()
    .where('id', 'in', paymentIds)
    .orderBy('companyId')
    .execute();
  for (const { companyId } of owners) await context.lockCompany(companyId);
}

/** All of them or none. */
export async function onSeveral(
  context: CommandContext,
  chosen: readonly { id: string; expectedVersion?: number }[],
  command: (context: CommandContext, id: string, expectedVersion?: number) => Promise<unknown>,
): Promise<number> {
  await lockOwnersOf(
    context,
    chosen.map(({ id }) => id),
  );
  for (const { id, expectedVersion } of chosen) await command(context, id, expectedVersion);
  return chosen.length;
}
