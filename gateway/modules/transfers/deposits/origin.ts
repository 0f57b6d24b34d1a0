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
const [SHORTEST_IBAN, LONGEST_COUNTRY_WORDS] = [15, 6];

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

/** Codes of countries that also end local addresses, as South Australia or a kind of street. */
const LOCAL_ENDINGS = /^(SA|ST|PL|CR|CL|GR)$/;
/** Those that are also a state or province in North America. */
const STATES = /^(A[LRZ]|C[AO]|DE|GA|I[DLN]|KY|LA|M[ADENOST]|N[CEL]|P[AE]|S[CDK]|TN|VA)$/;

/** Without numbers or postcodes. */
const wordsOf = (address: string) =>
  address.split(/[^\p{L}\p{N}]+/u).filter((word) => /^\p{L}+$/u.test(word));

/** By its last words, or by the line `3/DE/` of a SWIFT address. */
function countryOfAddress(address: string): string | undefined {
  const words = wordsOf(address);
  const endings = range(LONGEST_COUNTRY_WORDS, 0, -1)
    .map((count) => words.slice(-count).join(' '))
    .filter(
      (end) =>
        end.length > 3 ||
        (/^[A-Z]+$/.test(end) && !LOCAL_ENDINGS.test(end) && !STATES.test(end)) ||
        /\P{ASCII}/u.test(end),
    );
  return [/\b3\/([A-Z]{2})\//.exec(address)?.[1] ?? '', ...endings].map(countryNamed).find(Boolean);
}

/** What the bank gives for a country, where it cannot be told which that is. */
export function unplacedIn({ payerDetails: details }: Paid): string | undefined {
  const isPlaced = !details || details.countryCode || countryOfAddress(details.address);
  return (
    details?.unknownCountry ??
    (isPlaced ? undefined : STATES.exec(wordsOf(details.address).at(-1) ?? '')?.[0])
  );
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
    others: details?.otherCountryCodes ?? [],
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
    Boolean(details?.originalAmount && !before?.originalAmount) ||
    Boolean(details?.unknownCountry && !before?.unknownCountry);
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
    otherCountryCodes: union(before?.otherCountryCodes ?? [], traces.others),
    cited: union(before?.cited ?? [], details?.cited ?? []),
    intermediaries: union(before?.intermediaries ?? [], details?.intermediaries ?? []),
  };
}
