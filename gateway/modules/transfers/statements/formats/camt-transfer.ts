// One transfer in a camt file: a whole entry, or a part of a batched one.
import type { EntryNature, StatementPart } from '#shared/modules/transfers/statements/contract';
import type { XmlElement } from '#gateway/platform/files/xml';
import { reasonInWords } from '../../bank-formats/index.js';
import { firstReference, partyOf, unwrapped, withReferences } from '../statement.js';
import { creditedToIn, otherSideOf, type OwnAccount } from './camt-parties.js';
import { natureOfIsoCode, natureOfSwiftCode } from './natures.js';
import { railOfIsoCodes } from './rails.js';

export interface Booking {
  readonly entry: XmlElement;
  readonly own: OwnAccount;
  readonly amount: string;
  readonly bankReference: string;
}

const OTHER_REFERENCES = [
  'RmtInf/Strd/CdtrRefInf/Ref',
  'RmtInf/Strd/RfrdDocInf/Nb',
  'RmtInf/Strd/AddtlRmtInf',
  'Refs/InstrId',
  'Refs/PmtInfId',
  'Refs/MsgId',
  'Refs/MndtId',
  'Refs/TxId',
  'Refs/UETR',
  'Refs/ChqNb',
  'Refs/Prtry/Ref',
];
const RETURN_FIELDS = ['Rsn', 'AddtlInf', 'Orgtr', 'OrgnlBkTxCd'];
/** The widths at which banks cut a remittance into lines. */
const LINE_WIDTHS = [35, 140];

export const textsAt = (element: XmlElement | undefined, ...paths: string[]) =>
  paths.flatMap((path) => element?.all(path) ?? []).map((each) => each.text());

function natureOfCode(element: XmlElement | undefined): EntryNature | undefined {
  const proprietary = element?.text('BkTxCd/Prtry/Cd') ?? '';
  return (
    natureOfIsoCode(element?.text('BkTxCd/Domn/Fmly/SubFmlyCd') ?? '') ??
    natureOfIsoCode(proprietary) ??
    // German banks put the MT940 code first, as in NCHG+808.
    natureOfSwiftCode(proprietary.split('+')[0] ?? '')
  );
}

function natureOf(entry: XmlElement, details: XmlElement | undefined, isCredit: boolean) {
  const hasOwnCode = Boolean(details?.text('BkTxCd/Domn/Fmly/SubFmlyCd'));
  const coded = natureOfCode(details) ?? (hasOwnCode ? undefined : natureOfCode(entry));
  const cameBack = textsAt(details, ...RETURN_FIELDS.map((field) => `RtrInf/${field}`)).length > 0;
  // Money in from a payer is a transfer that bore a charge, and no refund of a fee.
  const isTransfer = isCredit && (cameBack || textsAt(details, 'RltdPties/Dbtr').length > 0);
  if (coded && !(coded === 'charge' && isTransfer)) return coded;
  const isReversal = ['true', '1'].includes(entry.text('RvslInd')) || natureOfCode(entry) === 'return';
  return cameBack || isReversal ? 'return' : undefined;
}

function railIn(element: XmlElement | undefined) {
  return railOfIsoCodes(
    textsAt(element, 'BkTxCd/Domn/Fmly/SubFmlyCd', 'BkTxCd/Prtry/Cd', 'LclInstrm/Cd', 'LclInstrm/Prtry'),
  );
}

function originalAmountIn(element: XmlElement | undefined, currency: string): string | undefined {
  const sent = ['InstdAmt', 'TxAmt']
    .flatMap((kind) => element?.all(`AmtDtls/${kind}/Amt`) ?? [])
    .find((amount) => (amount.attribute('Ccy') || currency) !== currency);
  return sent && `${sent.attribute('Ccy')} ${sent.text()}`;
}

/** What the bank says of the whole entry is left out of a `part`. */
export function transferOf(
  { entry, own, amount, bankReference }: Booking,
  details: XmlElement | undefined,
  extent: 'whole' | 'part',
): StatementPart {
  const whole = extent === 'whole' ? entry : undefined;
  const isCredit = !amount.startsWith('-');
  const nature = natureOf(entry, details, isCredit);
  const isReturn = nature === 'return';
  const remittance = unwrapped(textsAt(details, 'RmtInf/Ustrd'), LINE_WIDTHS);
  const structuredReference = firstReference(details?.text('RmtInf/Strd/CdtrRefInf/Ref'));
  const ofBatch = textsAt(whole, 'NtryDtls/Btch/PmtInfId', 'NtryDtls/Btch/MsgId');
  const reference = firstReference(
    details?.text('Refs/EndToEndId'),
    structuredReference,
    remittance,
    ...ofBatch,
    bankReference,
  );
  const text = [remittance, ...textsAt(details, 'AddtlTxInf'), ...textsAt(whole, 'AddtlNtryInf')].join(' ');
  const returnReason = reasonInWords(
    textsAt(details, 'RtrInf/Rsn/Cd', 'RtrInf/Rsn/Prtry'),
    textsAt(details, 'RtrInf/AddtlInf'),
  );
  const other = details && otherSideOf(details, own, isCredit, isReturn);
  const route = isCredit && {
    rail: railIn(details) ?? railIn(entry),
    originalAmount: originalAmountIn(details, own.currency) ?? originalAmountIn(whole, own.currency),
  };
  return {
    amount,
    bankReference,
    ...withReferences(reference, text, [...textsAt(details, ...OTHER_REFERENCES), ...ofBatch]),
    counterparty: other?.counterparty ?? '',
    party: partyOf({ ...other?.party, ...route }),
    structuredReference: structuredReference || undefined,
    creditedTo: details && isCredit && !isReturn ? creditedToIn(details, own) : undefined,
    nature,
    returnReason: (isReturn && returnReason) || undefined,
  };
}
