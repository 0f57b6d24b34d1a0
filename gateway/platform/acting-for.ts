import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import type { ReadContext } from './commands/context.js';
import { InvalidInput } from './http/input.js';

/** A client acts for its own company, to which every other is absent. Staff name one, or get `unnamed`. */
export async function companyActedFor(
  { tx, actor }: ReadContext,
  named: string | undefined,
  unnamed: () => Error = () => new InvalidInput({ companyId: ['Choose a client'] }),
): Promise<string> {
  if (actor.companyId !== null) {
    if ((named ?? actor.companyId) !== actor.companyId) throw refusals.notFound();
    return actor.companyId;
  }
  if (named === undefined) throw unnamed();
  const { rows } = await sql`select from companies where id = ${named}`.execute(tx);
  if (rows.length === 0) throw refusals.notFound();
  return named;
}
