// Whether a transfer crossed a border. Only evidence makes one domestic, and evidence that disagrees decides nothing.
import { compact } from '#shared/identifiers/check';
import type { Party } from '#shared/modules/services/regulatory/details';
import type { Tenant } from '../../parties/tenants/index.js';
import { tracesOf, unplacedIn, type Paid } from '../../transfers/deposits/index.js';

export interface Border {
  readonly is: 'abroad' | 'domestic' | 'unknown';
  /** The evidence, for an officer. */
  readonly why: string | null;
}

type Home = Pick<Tenant, 'countryCode' | 'baseCurrency'>;

/** A bank code and an account number, run together, as the country's own clearing system writes them. */
const LOCAL_ACCOUNTS: Partial<Record<string, RegExp>> = {
  AU: /^\d{6} \d{4,10}$/,
  NZ: /^(\d{6} \d{9,10}|(\d{6})? \d{15,16})$/,
};

export function borderOfPayee({ country, bankCountry }: Party, { countryCode }: Home): Border {
  return { is: country === countryCode && bankCountry === countryCode ? 'domestic' : 'abroad', why: null };
}

export interface Credit extends Paid {
  readonly currency: string;
  /** A direct debit or a PayID, which no bank abroad can use. */
  readonly localMethod?: string | undefined;
}

/** A bank abroad has rails and six-digit codes of its own, so they count only in our own currency. */
function localRailOf({ currency, localMethod, payerAccount, payerDetails }: Credit, home: Home) {
  if (currency !== home.baseCurrency) return undefined;
  if (localMethod) return localMethod;
  if (payerDetails?.rail === 'domestic') return 'the bank says that it came by a domestic rail';
  const account = payerAccount && `${compact(payerAccount.bankCode)} ${compact(payerAccount.accountNumber)}`;
  return LOCAL_ACCOUNTS[home.countryCode]?.test(account ?? '') ? 'it came from a local account' : undefined;
}

export function borderOfCredit(credit: Credit, home: Home): Border {
  const traces = tracesOf(credit);
  const abroadIn = (countries: readonly string[], what: string) =>
    countries.filter((code) => code !== home.countryCode).map((code) => `${what} in ${code}`)[0];

  const proof =
    abroadIn(traces.bank, "The payer's bank is") ??
    (credit.payerDetails?.rail === 'international' && 'The bank says that it came from abroad');
  if (proof) return { is: 'abroad', why: proof };

  const local = localRailOf(credit, home) ?? (traces.bank.length > 0 && "the payer's bank is local");
  const sent = credit.payerDetails?.originalAmount;
  const sentCurrency = /\b[A-Z]{3}\b/.exec(sent ?? '')?.[0] ?? credit.currency;
  const sign =
    abroadIn(traces.cited, 'Its text names a bank') ??
    abroadIn(traces.intermediaries, 'It passed through a bank') ??
    abroadIn(traces.address, 'The payer is') ??
    abroadIn(traces.others, 'The payer lives, or paid for someone,') ??
    (![credit.currency, home.baseCurrency].includes(sentCurrency) && `It was sent as ${sent}`);
  if (sign) return local ? { is: 'unknown', why: `${sign}, but ${local}` } : { is: 'abroad', why: sign };
  const unplaced = unplacedIn(credit);
  if (unplaced) return { is: 'unknown', why: `The bank gives the payer's place as ${unplaced.slice(0, 60)}` };
  return local
    ? { is: 'domestic', why: local }
    : { is: 'unknown', why: 'The bank did not say where it came from' };
}
