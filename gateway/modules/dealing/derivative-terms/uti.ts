import type { Leg } from '#shared/modules/dealing/options/structure';
import type { ReadContext } from '#gateway/platform/commands/context';
import { rowsQuestion } from '#gateway/platform/question';
import { tenantOf, type Tenant } from '../../parties/tenants/index.js';

/** Which of an option's two contracts. A forward is whole. */
export type Role = Leg['role'] | 'whole';

const LETTERS: Record<Role, string> = { whole: '', protection: 'P', obligation: 'B' };

export const reportsDerivatives = ({ countryCode }: Tenant) => countryCode === 'AU';

/** What follows the tenant's LEI in a UTI. It comes from the reference, so booking has nothing to draw or store. */
export const utiCodeOf = (referenceNo: string, role: Role) => referenceNo.replaceAll('-', '') + LETTERS[role];

/** Such as one that a deal was given in another system. */
export const givenUti = rowsQuestion<{ uti: string | null }, [dealId: string, role: Role]>(
  'what UTI a deal was given from outside',
  ['uti'],
);

/** Null outside Australia, and until the tenant has an LEI. */
export async function utiOf(
  context: ReadContext,
  { id, referenceNo }: { readonly id: string; readonly referenceNo: string },
  role: Role = 'whole',
): Promise<string | null> {
  const { reportingLei } = (await tenantOf(context)).settings;
  const given = await context.tx
    .selectFrom(givenUti.rows(id, role).as('given'))
    .selectAll()
    .executeTakeFirst();
  return given?.uti ?? (reportingLei && reportingLei + utiCodeOf(referenceNo, role));
}
