// Outside compliance a frozen client is an inactive one, as it is to its own people.
import { sql } from 'kysely';
import type { Sight } from '#shared/access/sight';
import type { CompanyStatus } from '#shared/modules/parties/clients/contract';
import type { Company } from './store.js';

export function companyStatusSeen(sight: Sight, table = 'companies') {
  const status = sql.ref(`${table}.status`);
  return sight === 'compliance'
    ? sql<CompanyStatus>`${status}`
    : sql<CompanyStatus>`case ${status} when 'frozen' then 'inactive' else ${status} end`;
}

/**
 * A freeze and its end show only where they changed what the client could do, and with no name or reason. So does
 * every deactivation, except to those who decide whether to undo it.
 */
export function historySeen(
  sight: Sight,
  history: Company['history'],
  mayActivate: boolean,
): Company['history'] {
  if (sight === 'compliance') return history;
  return history.flatMap((entry, at) => {
    const unsigned = { ...entry, by: null, note: null };
    if (entry.step === 'activated' || entry.step === 'deactivated') return mayActivate ? entry : unsigned;
    if (entry.step !== 'frozen' && entry.step !== 'unfrozen') return entry;
    const before = history
      .slice(0, at)
      .findLast(({ step }) => step === 'activated' || step === 'deactivated');
    if (before?.step === 'deactivated') return [];
    return { ...unsigned, step: entry.step === 'frozen' ? 'deactivated' : 'activated' } as const;
  });
}
