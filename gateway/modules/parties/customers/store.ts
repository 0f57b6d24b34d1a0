import type { CalendarDate } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import { PROOFS, type Proof } from '#shared/modules/parties/customers/contract';
import type { Attachment } from '#shared/files/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';

/** Someone on whose behalf a client pays. */
export interface Customer {
  readonly id: string;
  readonly companyId: string;
  readonly type: 'company' | 'individual';
  readonly name: string;
  /** An incorporation number, or a person's identity number. */
  readonly identifier: string;
  readonly dateOfBirth: CalendarDate | null;
  readonly natureOfBusiness: string;
  readonly address: string;
  readonly city: string;
  readonly postcode: string;
  readonly countryCode: string;
  readonly documents: (Attachment & { proof: Proof })[];
  readonly createdAt: Date;
  readonly removedAt: Date | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    customers: TableOf<Customer, 'documents'>;
  }
}

/** It counts changes of the details. Documents come and go one at a time, so none can be overwritten. */
export const customerVersions = versionsOf('customer');

export function missingProofsOf({ documents }: Pick<Customer, 'documents'>): Proof[] {
  return PROOFS.filter((proof) => !documents.some((document) => document.proof === proof));
}

/** With no company, as for staff, it may be any company's. */
export async function getCustomer(
  { tx }: ReadContext,
  companyId: string | null,
  id: string,
): Promise<Customer> {
  const customer = await tx
    .selectFrom('customers')
    .selectAll()
    .where('id', '=', id)
    .where('removedAt', 'is', null)
    .executeTakeFirst();
  if (!customer || (companyId ?? customer.companyId) !== customer.companyId) throw refusals.notFound();
  return customer;
}
