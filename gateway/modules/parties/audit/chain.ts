import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { within, type Read } from '#gateway/platform/commands/in-slices';
import type { Runner } from '#gateway/platform/commands/runner';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    auditHeads: { position: bigint; hash: string };
  }
}

const BATCH = 1000;
const MOST_PROBLEMS = 20;

/** Says whether more may be waiting. */
async function sealBatch({ tx }: CommandContext): Promise<boolean> {
  const { rows } = await sql<{ sealed: number }>`select seal_audit_log(${BATCH}) as sealed`.execute(tx);
  return rows[0]?.sealed === BATCH;
}

/** Chains what has been written since the last time. Commands never wait for it, or for each other. */
export async function sealAuditLog(runner: Runner, tenantId: string): Promise<void> {
  let isBehind = true;
  while (isBehind) isBehind = await runner.runAsSystem(tenantId, 'seal audit log', sealBatch);
}

/** The end of the chain, with every entry so far in it. Nothing else is sealed until the command ends. */
export async function sealedHead(context: CommandContext): Promise<{ position: bigint; hash: string }> {
  let isBehind = true;
  while (isBehind) isBehind = await sealBatch(context);
  const head = await context.tx.selectFrom('auditHeads').select(['position', 'hash']).executeTakeFirst();
  return head ?? { position: 0n, hash: '' };
}

interface Link {
  readonly position: bigint;
  readonly hash: string;
  readonly content: string;
}

interface Walk {
  readonly last: Pick<Link, 'position' | 'hash'>;
  readonly problems: readonly string[];
}

const UNWALKED: Walk = { last: { position: 0n, hash: '' }, problems: [] };

/** Recomputes every hash here, so that it does not trust the database function that wrote them. */
export async function walkAuditChain(read: Read, from = UNWALKED): Promise<Walk> {
  const problems = [...from.problems];
  let { last } = from;
  let links: Link[];
  do {
    const next = sql<Link>`
      select position, hash, jsonb_build_array(
        tenant_id, position, (extract(epoch from at) * 1000000)::bigint, actor_id, actor_name, action, outcome, details)::text as content
      from audit_log where position > ${last.position} order by position limit ${BATCH}`;
    ({ rows: links } = await read(({ tx }) => next.execute(tx)));
    for (const link of links) {
      if (link.position !== last.position + 1n)
        problems.push(`Audit entries ${last.position + 1n} to ${link.position - 1n} are missing.`);
      else if (
        createHash('sha256')
          .update(last.hash + link.content)
          .digest('hex') !== link.hash
      )
        problems.push(`Audit entry ${link.position} has been altered.`);
      last = link;
    }
  } while (links.length === BATCH);
  return { last, problems };
}

/** The end of the chain and its head are read in one snapshot. What is already walked need not be. */
export async function checkAuditChain(context: ReadContext, walked?: Walk) {
  const walk = await walkAuditChain(within(context), walked);
  const [{ tx }, { last }, problems] = [context, walk, [...walk.problems]];
  const { rows } = await sql<{ position: bigint | null; hash: string | null; unsealed: bigint }>`
    select (select position from audit_heads) as position, (select hash from audit_heads) as hash,
      (select count(*) from audit_log where position is null) as unsealed`.execute(tx);
  const [head] = rows;
  if ((head?.hash ?? '') !== last.hash)
    problems.push(
      `The audit chain ends at entry ${last.position}, but its head is entry ${head?.position ?? 0} with another hash.`,
    );
  return {
    sealed: Number(last.position),
    unsealed: Number(head?.unsealed),
    headHash: last.hash || null,
    problems: problems.slice(0, MOST_PROBLEMS),
  };
}
