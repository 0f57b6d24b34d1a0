import type { Period } from '#shared/reports/period';

/** Whose statement it is, for when, and in which currency if not in all. */
export interface Asked extends Period {
  readonly companyId: string;
  readonly currencyCode?: string;
}
