// A goAML report of international funds transfers, as New Zealand's Financial Intelligence Unit takes them.
import { dateIn } from '#shared/calendar/zone';
import { isValidIdentifier } from '#shared/identifiers/check';
import { Decimal } from '#shared/money/money';
import { partyIn, type Party } from '#shared/modules/services/regulatory/details';
import { regulatoryRefusals } from '#shared/modules/services/regulatory/transfer';
import { writeXml } from '#gateway/platform/files/xml';
import type { Tenant } from '../../../parties/tenants/index.js';
import { bankNameOf, joined, streetOf } from '../address.js';
import type { Report, ReportLine } from '../store.js';
import { pruned, type Element } from './element.js';

type Codes = Tenant['settings']['compliance']['goAmlCodes'];

const RATE_PLACES = 6;
const startOf = (day = '') => day && `${day}T00:00:00`;

function addressesOf(party: Party, type: string): Element | undefined {
  const { city, postcode: zip, country: country_code, state } = party;
  if (party.address === '') return undefined;
  return { address: { address_type: type, address: streetOf(party), city, zip, country_code, state } };
}

/** Names are held whole, so the last word is taken for the family name. */
function personOf(party: Party, codes: Codes): Element {
  const [names, { idType, idNumber }] = [party.name.split(' '), party];
  const type = idType === 'passport' || idType === 'driverLicence' ? codes[idType] : codes.otherDocument;
  return {
    first_name: names.slice(0, -1).join(' ') || party.name,
    last_name: names.at(-1),
    birthdate: startOf(party.birthDate),
    addresses: addressesOf(party, codes.homeAddress),
    email: party.email,
    occupation: party.occupation,
    identification: idNumber && { type, number: idNumber, issue_country: party.idCountry },
  };
}

function accountOf(party: Party, isOurs: boolean, { settings: { compliance } }: Tenant): Element {
  const { name, type, bankCode, account } = party;
  const isBic = isValidIdentifier('bic', bankCode);
  return {
    institution_name: bankNameOf(party),
    institution_code: isOurs
      ? compliance.reportingEntityNumber
      : !isBic && (bankCode || bankNameOf(party).slice(0, 50)),
    swift: !isOurs && isBic && bankCode,
    non_bank_institution: String(isOurs),
    branch: isOurs ? compliance.reportingAddress.city : party.bankCity,
    account,
    account_name: name,
    iban: isValidIdentifier('iban', account) && account,
    t_entity: type === 'organisation' && {
      name,
      incorporation_number: party.businessNumber,
      business: party.occupation,
      addresses: addressesOf(party, compliance.goAmlCodes.businessAddress),
    },
    signatory: type === 'individual' && { t_person: personOf(party, compliance.goAmlCodes) },
    // A bank does not say whether its customer is a person, and an address can only belong to one or the other.
    comments: type === '' && party.address,
  };
}

function sideOf(line: ReportLine, side: 'from' | 'to', tenant: Tenant): Element {
  const party = partyIn(line, side === 'from' ? 'payer' : 'payee');
  const isOurs = (side === 'from') === (line.direction === 'out');
  const { currency, amount, baseAmount } = line;
  const foreign = currency !== tenant.baseCurrency && {
    foreign_currency_code: currency,
    foreign_amount: amount,
    foreign_exchange_rate: baseAmount && Decimal(baseAmount).div(amount).toFixed(RATE_PLACES),
  };
  return {
    [`t_${side}${isOurs ? '_my_client' : ''}`]: {
      [`${side}_funds_code`]: tenant.settings.compliance.goAmlCodes.funds,
      [`${side}_foreign_currency`]: !isOurs && foreign,
      [`${side}_account`]: accountOf(party, isOurs, tenant),
      [`${side}_country`]: party.bankCountry || party.country,
    },
  };
}

function transactionOf(line: ReportLine, tenant: Tenant): Element | undefined {
  const { reportingAddress, goAmlCodes } = tenant.settings.compliance;
  return pruned({
    // A payment and its return share a reference.
    transactionnumber: `${line.referenceNo}-${line.id.slice(0, 8)}`,
    internal_ref_number: line.referenceNo,
    transaction_location: joined(reportingAddress.street, reportingAddress.city),
    transaction_description: joined(
      line.purpose,
      line.correctsReceiptNo && `corrects ${line.correctsReceiptNo}`,
    ),
    date_transaction: startOf(line.movedOn),
    value_date: startOf(line.availableOn),
    transmode_code: goAmlCodes.transferMode,
    amount_local: line.baseAmount,
    ...sideOf(line, 'from', tenant),
    ...sideOf(line, 'to', tenant),
  });
}

export function goAmlOf({ referenceNo, createdAt, lines }: Report, tenant: Tenant): Buffer {
  const { reportingEntityNumber, goAmlCodes: codes } = tenant.settings.compliance;
  if ([codes.transferMode, codes.funds, codes.homeAddress, codes.businessAddress].includes(''))
    throw regulatoryRefusals.lookupCodesNeeded();
  return writeXml({
    report: {
      rentity_id: reportingEntityNumber,
      submission_code: 'E',
      report_code: 'IFT',
      entity_reference: referenceNo,
      submission_date: startOf(dateIn(tenant.timeZone, createdAt)),
      currency_code_local: tenant.baseCurrency,
      transaction: lines.map((line) => transactionOf(line, tenant)),
    },
  });
}
