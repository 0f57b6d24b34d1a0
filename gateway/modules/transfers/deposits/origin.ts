// The countries to which a bank's word of a credit points.
import { union } from 'es-toolkit/array';
import { range } from 'es-toolkit/math';
import { pickBy } from 'es-toolkit/object';
import { compact, isValidIdentifier } from '#shared/identifiers/check';
import { countriesOfAccount } from '#shared/identifiers/country';
import { countryNamed } from '#shared/identifiers/country-names';
import type { PayerAccount, PayerDetails } from '#shared/modules/transfers/bank-accounts/fields';
import { isCurrency } from '#shared/money/currency';

const IBAN_LIKE = /\b(?=([A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}))/g;
/** Many words have a BIC's shape, such as DEPOSITS, so one counts only by its label or by a head office's XXX. */
const BIC_LIKE =
  /\b(?:(?:BIC|ORDB|OGB|IBK|SWIFT CODE)[ :=+/]+|SWIFT ?[:=] ?|(?=\w{8}XXX\b))([A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?)\b/g;
const ORIGINAL_AMOUNT = /\b(?:OCMT|ORIG(?:INAL)? (?:AMT|AMOUNT))[ :=/]+([A-Z]{3}) ?(\d(?:[\d,.]*\d)?)/;
const NO_DETAILS = { bankName: '', countryCode: '', address: '' };
const [SHORTEST_IBAN, LONGEST_COUNTRY_WORDS] = [15, 4];

/** Words may follow an IBAN with only a space between, so its length is the one at which its digits check. */
function ibanAtStartOf(text: string): string | undefined {
  for (let length = SHORTEST_IBAN; length <= text.length; length++)
    if (isValidIdentifier('iban', text.slice(0, length))) return text.slice(0, length);
  return undefined;
}

/** What the bank says of the payer, with what the text adds. Many formats have no field for it but the text. */
export function detailsOfPayer({
  payerDetails,
  payerAccount,
  paymentReference,
}: Paid & { paymentReference: string }): PayerDetails | null {
  const text = paymentReference.toUpperCase();
  const cited = [
    ...[...text.matchAll(IBAN_LIKE)].flatMap(([, like = '']) => ibanAtStartOf(compact(like)) ?? []),
    ...[...text.matchAll(BIC_LIKE)].flatMap(([, like = '']) => (isValidIdentifier('bic', like) ? like : [])),
  ];
  const [, currency = '', sent] = ORIGINAL_AMOUNT.exec(text) ?? [];
  const more = {
    ...(cited.length > 0 && { cited: [...new Set(cited)] }),
    ...(isCurrency(currency) && { originalAmount: `${currency} ${sent}` }),
    ...(payerAccount?.bankCode && !payerAccount.accountNumber && { bankCode: payerAccount.bankCode }),
  };
  if (!payerDetails && Object.keys(more).length === 0) return null;
  return { ...NO_DETAILS, ...more, ...pickBy(payerDetails ?? {}, Boolean) };
}

/** By its last words, or by the line `3/DE/` of a SWIFT address. Two letters alone may be a state, such as SA. */
function countryOfAddress(address: string): string | undefined {
  const words = address.split(/[^\p{L}]+/u).filter(Boolean);
  const endings = range(LONGEST_COUNTRY_WORDS, 0, -1).map((count) => words.slice(-count).join(' '));
  const names = [/\b3\/([A-Z]{2})\//.exec(address)?.[1] ?? '', ...endings.filter(({ length }) => length > 2)];
  return names.map(countryNamed).find(Boolean);
}

export interface Paid {
  readonly payerAccount?: PayerAccount | null;
  readonly payerDetails?: PayerDetails | null;
}

/** Each is a list of countries. */
export function tracesOf({ payerAccount: account, payerDetails: details }: Paid) {
  const inCodes = (codes: readonly string[] = []) =>
    codes.flatMap((code) => countriesOfAccount({ bankCode: code, accountNumber: code }));
  const home = details && (details.countryCode || countryOfAddress(details.address));
  return {
    address: home ? [home] : [],
    bank: [
      ...(account ? countriesOfAccount(account) : []),
      ...inCodes([details?.bankCode ?? '']),
      ...(details?.bankCountryCode ? [details.bankCountryCode] : []),
    ],
    cited: inCodes(details?.cited),
    intermediaries: inCodes(details?.intermediaries),
  };
}

/** The known details with what another word of the same credit adds, if that points anew to somewhere other than `home`. */
export function withNews(
  known: Paid,
  told: Parameters<typeof detailsOfPayer>[0],
  home: string,
): PayerDetails | undefined {
  const [before, details] = [known.payerDetails, detailsOfPayer(told)];
  const traces = tracesOf({ ...told, payerDetails: details });
  const seen = [home, ...Object.values(tracesOf(known)).flat()];
  const isAbroad = details?.rail === 'international';
  const hasNews =
    Object.values(traces)
      .flat()
      .some((country) => !seen.includes(country)) ||
    (isAbroad && before?.rail !== 'international') ||
    Boolean(details?.originalAmount && !before?.originalAmount);
  if (!hasNews) return undefined;
  const bankCountryCode = traces.bank.find((country) => country !== home);
  return {
    ...NO_DETAILS,
    ...details,
    ...pickBy(before ?? {}, Boolean),
    ...pickBy(
      { bankCountryCode, countryCode: traces.address[0], rail: isAbroad ? details.rail : undefined },
      Boolean,
    ),
    cited: union(before?.cited ?? [], details?.cited ?? []),
    intermediaries: union(before?.intermediaries ?? [], details?.intermediaries ?? []),
  };
}
