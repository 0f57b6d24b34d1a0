import type { CalendarDate } from '#shared/calendar/date';
import type { ClientClass, WholesaleGround } from '#shared/modules/dealing/derivative-terms/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

export interface Classification {
  readonly companyId: string;
  readonly clientClass: ClientClass;
  readonly ground: WholesaleGround | null;
  readonly validUntil: CalendarDate | null;
  readonly reason: string;
  readonly version: number;
}

/** It is never edited, so what a client accepted can always be shown. */
export interface Disclosure {
  readonly id: string;
  readonly clientClass: ClientClass;
  readonly title: string;
  readonly textEn: string;
  readonly textZh: string | null;
  readonly documentUrl: string | null;
  readonly requiredFrom: CalendarDate;
  readonly createdAt: Date;
}

interface Acceptance {
  readonly companyId: string;
  readonly disclosureId: string;
  readonly acceptedBy: string;
  /** Given by staff who record an acceptance that was made elsewhere. */
  readonly evidence: string | null;
  readonly acceptedAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    clientClasses: TableOf<Classification>;
    disclosures: TableOf<Disclosure>;
    disclosureAcceptances: TableOf<Acceptance>;
  }
}

export const classificationOf = (
  { tx }: ReadContext,
  companyId: string,
): Promise<Classification | undefined> =>
  tx
    .selectFrom('clientClasses')
    .select(['companyId', 'clientClass', 'ground', 'validUntil', 'reason', 'version'])
    .where('companyId', '=', companyId)
    .executeTakeFirst();

export const presentDisclosure = (disclosure: Disclosure) => ({
  ...disclosure,
  creationTime: disclosure.createdAt.toISOString(),
});
