// AUSTRAC's list of IFTI-DRA reports, version 1.2.
import { mapValues } from 'es-toolkit/object';
import { isPlainObject } from 'es-toolkit/predicate';
import { partyIn, type Party } from '#shared/modules/services/regulatory/details';
import { writeXml } from '#gateway/platform/files/xml';
import type { Tenant } from '../../../parties/tenants/index.js';
import { bankNameOf, streetOf } from '../address.js';
import type { Report, ReportLine } from '../store.js';
import { pruned, type Element } from './element.js';

const REGIONS = new Intl.DisplayNames('en', { type: 'region' });
const countryNameOf = (code = '') => code && REGIONS.of(code);
const DOCUMENTS: Partial<Record<string, Element>> = {
  passport: { type: 'P' },
  driverLicence: { type: 'D' },
  nationalId: { typeOther: 'National identity card' },
  residencePermit: { typeOther: 'Residence permit' },
};

function customerOf(party: Party): Element {
  const { name, city, state, postcode, country, phone, email } = party;
  const mainAddress = {
    addr: streetOf(party),
    suburb: city,
    state,
    postcode,
    country: countryNameOf(country),
  };
  return { fullName: name, mainAddress, phone, email };
}

const abnOf = ({ country, businessNumber }: Party) =>
  country === 'AU' && /^\d{11}$/.test(businessNumber) && businessNumber;

function transferorOf(payer: Party, isOurs: boolean): Element {
  const { idType, idNumber, idCountry } = payer;
  return {
    ...customerOf(payer),
    account: !isOurs && payer.account && accountOf(payer),
    abn: abnOf(payer),
    custNo: isOurs && payer.account,
    dob: payer.birthDate,
    identification: idNumber && {
      ...(DOCUMENTS[idType] ?? { typeOther: 'Identity number' }),
      number: idNumber,
      issuer: countryNameOf(idCountry),
    },
  };
}

const accountOf = (party: Party) => ({
  acctNumber: party.account,
  name: bankNameOf(party),
  city: party.bankCity,
  country: countryNameOf(party.bankCountry || party.country),
});

const institutionOf = (fullName = '', addr = '', suburb = '', country = '') => ({
  fullName,
  mainAddress: { addr, suburb, country: countryNameOf(country) },
});
const bankOf = (party: Party) =>
  institutionOf(bankNameOf(party), party.bankAddress, party.bankCity, party.bankCountry || party.country);

/** We accept and send an outgoing instruction, and receive and pay out an incoming one. */
function institutionsOf(line: ReportLine, { name, settings }: Tenant): Element {
  const { street: addr, city: suburb, state, postcode } = settings.compliance.reportingAddress;
  const us = { fullName: name, mainAddress: { addr, suburb, state, postcode } };
  const between =
    line.intermediaryName &&
    institutionOf(
      line.intermediaryName,
      line.intermediaryAddress,
      line.intermediaryCity,
      line.intermediaryCountry,
    );
  const [asOrdering, asReceiving] = [{ sameAsOrderingInstn: 'Y' }, { sameAsReceivingInstn: 'Y' }];
  if (line.direction === 'in')
    return {
      orderingInstn: { branch: bankOf(partyIn(line, 'payer')), foreignBased: 'Y' },
      initiatingInstn: asOrdering,
      sendingInstn: between ? { sameAsOrderingInstn: 'N', ...between } : asOrdering,
      receivingInstn: { ...us, mainAddress: { ...us.mainAddress, country: 'Australia' } },
      beneficiaryInstn: asReceiving,
    };
  const theirs = bankOf(partyIn(line, 'payee'));
  return {
    orderingInstn: { branch: us, foreignBased: 'N' },
    initiatingInstn: asOrdering,
    sendingInstn: asOrdering,
    receivingInstn: between || theirs,
    beneficiaryInstn: between ? { sameAsReceivingInstn: 'N', ...theirs } : asReceiving,
  };
}

function recordOf(line: ReportLine, tenant: Tenant): Element {
  const payee = partyIn(line, 'payee');
  return {
    header: { txnRefNo: line.referenceNo },
    transaction: {
      txnDate: line.acceptedOn || line.movedOn,
      currencyAmount: { currency: line.currency, amount: line.amount },
      direction: line.direction === 'in' ? 'I' : 'O',
      // An empty element, which is no blank to leave out.
      tfrType: { money: [''] },
      valueDate: line.availableOn || line.movedOn,
    },
    transferor: transferorOf(partyIn(line, 'payer'), line.direction === 'out'),
    ...institutionsOf(line, tenant),
    transferee: { ...customerOf(payee), dob: payee.birthDate, abn: abnOf(payee), account: accountOf(payee) },
    additionalDetails: { reasonForTransfer: line.purpose },
  };
}

export function iftiDraOf({ lines }: Report, tenant: Tenant, fileName: string): Buffer {
  let count = 0;
  // Each element that has children carries an id of its own.
  const withIds = (element: Element): Element => ({
    '@_id': `ID_${++count}`,
    ...mapValues(element, (child) => (isPlainObject(child) ? withIds(child) : child)),
  });
  return writeXml({
    'ifti-draList': {
      '@_xmlns': 'http://austrac.gov.au/schema/reporting/IFTI-DRA-1-2',
      reNumber: tenant.settings.compliance.reportingEntityNumber,
      fileName,
      reportCount: String(lines.length),
      'ifti-dra': lines.map((line) => withIds(pruned(recordOf(line, tenant)) ?? {})),
    },
  });
}
