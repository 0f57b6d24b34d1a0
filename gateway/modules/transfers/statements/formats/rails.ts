// Whether a bank's own transaction code says that a credit crossed a border. No text that a payer could write is looked at.
import type { StatementParty } from '#shared/modules/transfers/statements/contract';

type Rail = StatementParty['rail'];

/** Cross-border transfers and standing orders, SEPA, and the NPP's last leg of a transfer from abroad. */
const INTERNATIONAL = /\b(XBCT|XBST|XBSA|ESCT|SWIFT|IFTI)\b/i;
const DOMESTIC = /\b(DMCT|NPP|OSKO|BECS)\b/i;

/** From ISO 20022 sub-families, a bank's proprietary codes and local instruments. */
export function railOfIsoCodes(codes: readonly string[]): Rail {
  if (codes.some((code) => INTERNATIONAL.test(code))) return 'international';
  return codes.some((code) => DOMESTIC.test(code)) ? 'domestic' : undefined;
}

/** International and foreign remittances, or credits through the clearing house. A wire may be either. */
export function railOfBaiCode(code: number): Rail {
  if ([208, 216].includes(code)) return 'international';
  return [142, 165, 169].includes(code) ? 'domestic' : undefined;
}
