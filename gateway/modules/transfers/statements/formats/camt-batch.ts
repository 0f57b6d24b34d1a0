// An entry of a camt file that books several transfers as one.
import { countBy } from 'es-toolkit/array';
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import type { XmlElement } from '#gateway/platform/files/xml';
import { firstReference, placesOf, sumOf, withReferences, written } from '../statement.js';
import { textsAt, transferOf, type Booking } from './camt-transfer.js';

export const AMOUNT = /^(\d{1,18}(\.\d{0,8})?|\.\d{1,8})$/;

/** From the amount that was booked to the one that was asked for. */
const AMOUNTS = ['Amt', 'AmtDtls/TxAmt/Amt', 'AmtDtls/CntrValAmt/Amt', 'AmtDtls/InstdAmt/Amt'];

/** A bank may list only some of the transfers that it counts. */
export const countIn = (entry: XmlElement) =>
  entry.all('NtryDtls').reduce((count, group) => {
    const stated = /^\d{1,15}$/.exec(group.text('Btch/NbOfTxs'))?.[0] ?? 0;
    return count + Math.max(Number(stated), group.all('TxDtls').length);
  }, 0);

function amountAt(element: XmlElement, paths: readonly string[], currency: string): Decimal | undefined {
  const found = paths
    .flatMap((path) => element.all(path))
    .find((amount) => (amount.attribute('Ccy') || currency) === currency && AMOUNT.test(amount.text()));
  return found && Decimal(found.text());
}

/** What a transfer's own charges took from the account. They are in Chrgs up to version 2, and then in its records. */
function chargesOf(details: XmlElement, currency: string): Decimal {
  return sumOf(
    [...details.all('Chrgs'), ...details.all('Chrgs/Rcrd')]
      .filter((charge) => !['false', '0'].includes(charge.text('ChrgInclInd')))
      .flatMap(
        (charge) =>
          amountAt(charge, ['Amt'], currency)?.times(charge.text('CdtDbtInd') === 'CRDT' ? -1 : 1) ?? [],
      ),
  );
}

/** Each transfer's signed share of the entry: as stated, or else after its own charges. Undefined unless they add up. */
function sharesOf({ entry, amount, own: { currency } }: Booking): Decimal[] | undefined {
  const transfers = entry.all('NtryDtls').flatMap((group) =>
    group.all('TxDtls').flatMap((details) => {
      const mark = details.text('CdtDbtInd') || group.text('Btch/CdtDbtInd') || entry.text('CdtDbtInd');
      const stated = amountAt(details, AMOUNTS, currency)?.times(mark === 'DBIT' ? -1 : 1);
      return stated && ['CRDT', 'DBIT'].includes(mark)
        ? { stated, net: stated.minus(chargesOf(details, currency)) }
        : [];
    }),
  );
  if (transfers.length !== countIn(entry)) return undefined;
  return [transfers.map(({ stated }) => stated), transfers.map(({ net }) => net)].find(
    (shares) =>
      sumOf(shares).eq(amount) && shares.every((share) => share.round(placesOf(currency)).eq(share)),
  );
}

export function batchOf(booking: Booking): Omit<StatementEntry, 'entryDate' | 'valueDate'> {
  const { entry, own, amount, bankReference } = booking;
  const [listed, itemCount, shares] = [entry.all('NtryDtls/TxDtls'), countIn(entry), sharesOf(booking)];

  // Some banks repeat one reference on every part, which then tells none of them apart.
  const given = listed.map((details) => firstReference(details.text('Refs/AcctSvcrRef')));
  const uses = countBy([bankReference, ...given], (each) => ` ${each}`);
  const transfers = listed.map((details, at) => {
    const [share, reference = ''] = [shares?.[at], given[at]];
    const part = {
      amount: share ? written(share, own.currency) : amount,
      bankReference: uses[` ${reference}`] === 1 ? reference : '',
    };
    return transferOf({ ...booking, ...part }, details, 'part');
  });

  const sharedAt = (path: string) => {
    const [value, another] = new Set(listed.map((details) => details.text(path)));
    return listed.length === itemCount && another === undefined ? value : undefined;
  };
  const ofWhole = [
    ...textsAt(entry, 'NtryDtls/Btch/PmtInfId', 'NtryDtls/Btch/MsgId'),
    sharedAt('Refs/PmtInfId'),
    sharedAt('Refs/MsgId'),
  ];
  // With no parts to hold them, the transfers' own words are kept for the person who must explain the entry.
  const unplaced = (shares ? [] : transfers).map(({ counterparty, reference, description }) =>
    [...new Set([counterparty, reference, description])].join(' '),
  );
  const text = [entry.text('AddtlNtryInf'), ...unplaced].filter((each) => each.trim()).join('; ');
  return {
    ...transferOf(booking, undefined, 'whole'),
    ...withReferences(firstReference(...ofWhole, bankReference), text, ofWhole),
    // The code of a sum does not vouch for each transfer in it.
    party: undefined,
    itemCount,
    parts: shares && transfers,
  };
}
