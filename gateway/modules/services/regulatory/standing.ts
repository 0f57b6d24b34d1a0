import { Decimal, describeMoney, roundMoney } from '#shared/money/money';
import type { Source } from './sources.js';
import type { Terms } from './store.js';
import type { Transfer } from './transfer.js';

function exclusionOf({ exclusion, border }: Source, baseMinor: bigint | null, { tenant, regime }: Terms) {
  if (exclusion) return exclusion;
  if (border.is === 'domestic') return border.why ? `Domestic: ${border.why}` : 'Domestic';
  const threshold = roundMoney(
    Decimal(tenant.settings.compliance.ptrThreshold),
    tenant.baseCurrency,
    'nearest',
  );
  return regime === 'ptr' && baseMinor !== null && baseMinor < threshold.minor
    ? `Below the threshold of ${describeMoney(threshold)}`
    : null;
}

/** Whether it must be reported, on the evidence alone. */
export function standingOf(
  source: Source,
  baseMinor: bigint | null,
  terms: Terms,
): Pick<Transfer, 'status' | 'exclusion' | 'crossBorder' | 'originUnknown'> {
  const exclusion = exclusionOf(source, baseMinor, terms);
  const originUnknown = exclusion === null && source.border.is === 'unknown';
  return {
    status: exclusion === null ? 'due' : 'excluded',
    exclusion,
    crossBorder: originUnknown || source.border.is === 'abroad',
    originUnknown,
  };
}
