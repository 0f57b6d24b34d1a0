// ISO 20022 customer credit transfers, in versions 03 and 09.
import { requirementsOf, type BankCodeKind } from '#shared/modules/transfers/beneficiaries/bank-details';
import type { CalendarDate } from '#shared/calendar/date';
import type { DebtorAccount } from '#shared/modules/transfers/channels/channel';
import { isValidIdentifier } from '#shared/identifiers/check';
import { amountOf, Decimal } from '#shared/money/money';
import { writeXml } from '#gateway/platform/files/xml';
import type { BankInstruction, Payer } from './instruction.js';
import { bankText, firstMisfit, type Misfit } from './text.js';

export interface Pain001 {
  readonly format: 'pain.001.001.09' | 'pain.001.001.03';
  readonly messageId: string;
  readonly createdAt: Date;
  readonly executionDate: CalendarDate;
  readonly debtor: DebtorAccount;
  readonly instructions: readonly BankInstruction[];
}

type Address = Pick<BankInstruction['payee'], 'address' | 'city' | 'state' | 'postcode' | 'countryCode'>;

const LINE_LENGTH = 70;
/** Version 03 takes fewer BICs than exist today. */
const OLD_BIC = /^[A-Z]{6}[A-Z2-9][A-NP-Z0-9]([A-Z0-9]{3})?$/;

const CLEARING_SYSTEMS: Record<Exclude<BankCodeKind, 'swift'>, string> = {
  bsb: 'AUBSB',
  nzBranch: 'NZNCC',
  sortCode: 'GBDSC',
  routing: 'USABA',
  canadian: 'CACPA',
  ifsc: 'INFSC',
  hkClearing: 'HKNCC',
};

const latin = (text = '') => bankText(text, 'iso20022');
/** An element with no text is left out. */
const optional = (text?: string | null) => latin(text ?? '') || undefined;

function lengthsOf(field: Misfit['field'], { address, city, state, postcode }: Address) {
  return [
    [field, latin(address), 2 * LINE_LENGTH],
    [field, latin(city), 35],
    [field, latin(state), 35],
    [field, latin(postcode), 16],
  ] as const;
}

export function pain001MisfitOf({
  payee,
  payer,
  remittance,
}: Pick<BankInstruction, 'payee' | 'payer' | 'remittance'>): Misfit | undefined {
  return firstMisfit([
    ['name', latin(payee.name), 140],
    ['address', latin(payee.bankName), 140],
    ...lengthsOf('address', payee),
    ['reference', latin(remittance), 140],
    ...(payer
      ? ([
          ['payer', latin(payer.name), 140],
          ['payer', latin(payer.identifier), 35],
          ...lengthsOf('payer', payer),
        ] as const)
      : []),
  ]);
}

/** Each currency of a file is one group, which a status report can name. */
export const groupIdOf = (messageId: string, currency: string) => `${messageId}-${currency}`;

function addressLines(address: string): string[] {
  if (address.length <= LINE_LENGTH) return address ? [address] : [];
  const space = address.lastIndexOf(' ', LINE_LENGTH);
  const at = space > 0 && address.length - space - 1 <= LINE_LENGTH ? space : LINE_LENGTH;
  return [address.slice(0, at), address.slice(at).trim()];
}

function postalAddress({ address, city, state, postcode, countryCode }: Address) {
  return {
    PstCd: optional(postcode),
    TwnNm: optional(city),
    CtrySubDvsn: optional(state),
    Ctry: countryCode,
    AdrLine: addressLines(latin(address)),
  };
}

function account(number: string) {
  return { Id: isValidIdentifier('iban', number) ? { IBAN: number } : { Othr: { Id: number } } };
}

function byBic(bic: string, { format }: Pain001) {
  if (format === 'pain.001.001.09') return { BICFI: bic };
  return OLD_BIC.test(bic) ? { BIC: bic } : { Othr: { Id: bic } };
}

function creditorAgent({ payee, amount }: BankInstruction, file: Pain001) {
  const kind = requirementsOf({ ...payee, currencyCode: amount.currency }, payee.bankCode).bankCode;
  const BrnchId = payee.branchCode ? { Id: payee.branchCode } : undefined;
  if (!kind || !payee.bankCode)
    return optional(payee.bankName) && { FinInstnId: { Nm: latin(payee.bankName) }, BrnchId };
  if (kind === 'swift') return { FinInstnId: byBic(payee.bankCode, file), BrnchId };
  // Canada's electronic routing number is a zero, the institution and the transit.
  const MmbId = kind === 'canadian' ? `0${payee.bankCode}` : payee.bankCode;
  return { FinInstnId: { ClrSysMmbId: { ClrSysId: { Cd: CLEARING_SYSTEMS[kind] }, MmbId } }, BrnchId };
}

function ultimateDebtor(payer: Payer) {
  const Othr = [payer.customerNumber, latin(payer.identifier)].filter(Boolean).map((Id) => ({ Id }));
  return {
    Nm: optional(payer.name),
    PstlAdr: postalAddress(payer),
    Id: payer.isPerson ? { PrvtId: { Othr } } : { OrgId: { Othr } },
  };
}

function creditor(payee: BankInstruction['payee']) {
  const { identification: document } = payee;
  const Othr = document && { Id: document.number, Issr: optional(document.countryCode) };
  return {
    Nm: latin(payee.name),
    PstlAdr: postalAddress(payee),
    Id: document && (document.isPerson ? { PrvtId: { Othr } } : { OrgId: { Othr } }),
  };
}

function transaction(instruction: BankInstruction, file: Pain001) {
  const { reference, amount, payee, payer, uetr, chargeType, remittance } = instruction;
  const hasUetrElement = file.format === 'pain.001.001.09';
  return {
    PmtId: { InstrId: reference, EndToEndId: reference, UETR: hasUetrElement ? optional(uetr) : undefined },
    Amt: { InstdAmt: { '@_Ccy': amount.currency, '#text': amountOf(amount) } },
    ChrgBr: chargeType === 'OUR' ? 'DEBT' : 'SHAR',
    UltmtDbtr: payer && ultimateDebtor(payer),
    CdtrAgt: creditorAgent(instruction, file),
    Cdtr: creditor(payee),
    CdtrAcct: account(payee.accountNumber),
    InstrForDbtrAgt: uetr && !hasUetrElement ? `UETR/${uetr}` : undefined,
    RmtInf: optional(remittance) && { Ustrd: latin(remittance) },
  };
}

function counted(instructions: readonly BankInstruction[]) {
  const sum = instructions.reduce((total, { amount }) => total.plus(amountOf(amount)), Decimal(0));
  return { NbOfTxs: String(instructions.length), CtrlSum: sum.toFixed() };
}

function group(currency: string, file: Pain001) {
  const { messageId, executionDate, debtor, format } = file;
  const instructions = file.instructions.filter(({ amount }) => amount.currency === currency);
  return {
    PmtInfId: groupIdOf(messageId, currency),
    PmtMtd: 'TRF',
    ...counted(instructions),
    ReqdExctnDt: format === 'pain.001.001.09' ? { Dt: executionDate } : executionDate,
    Dbtr: { Nm: debtor.name },
    DbtrAcct: { ...account(debtor.accountNumber), Ccy: currency },
    DbtrAgt: { FinInstnId: byBic(debtor.bic, file) },
    CdtTrfTxInf: instructions.map((instruction) => transaction(instruction, file)),
  };
}

export function writePain001(file: Pain001): Buffer {
  const { format, messageId, createdAt, debtor, instructions } = file;
  const unfit = instructions.find(pain001MisfitOf);
  if (unfit) throw new Error(`${unfit.reference} does not fit a pain.001 file`);
  const currencies = [...new Set(instructions.map(({ amount }) => amount.currency))].sort();
  const document = {
    Document: {
      '@_xmlns': `urn:iso:std:iso:20022:tech:xsd:${format}`,
      CstmrCdtTrfInitn: {
        GrpHdr: {
          MsgId: messageId,
          CreDtTm: `${createdAt.toISOString().slice(0, 19)}Z`,
          ...counted(instructions),
          InitgPty: { Nm: debtor.name },
        },
        PmtInf: currencies.map((currency) => group(currency, file)),
      },
    },
  };
  return writeXml(document);
}
