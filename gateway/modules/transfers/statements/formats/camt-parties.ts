// Who is at the other end of a transfer in a camt file, and to which of our names it was sent.
import type { XmlElement } from '#gateway/platform/files/xml';
import { firstReference, partyOf, tidy } from '../statement.js';

export interface OwnAccount {
  readonly number: string;
  readonly currency: string;
  readonly proxy: string;
  readonly holder: string;
}

type Role = 'Dbtr' | 'Cdtr';

const ADDRESS = ['StrtNm', 'BldgNb', 'BldgNm', 'PstBx', 'AdrLine', 'PstCd', 'TwnNm', 'CtrySubDvsn'];
const INTERMEDIARIES = ['IntrmyAgt1', 'IntrmyAgt2', 'IntrmyAgt3', 'InstgAgt'];
const MIN_SHARED_DIGITS = 6;

export const numberOf = (element: XmlElement, account: string) =>
  tidy(element.text(`${account}/Id/IBAN`) || element.text(`${account}/Id/Othr/Id`));

/** One file can give an account as an IBAN, with its bank code, and bare. */
function isSameNumber(one: string, other: string): boolean {
  const [shorter = '', longer = ''] = [one, other]
    .map((number) =>
      number
        .replace(/[^a-z\d]/gi, '')
        .replace(/^0+/, '')
        .toUpperCase(),
    )
    .sort((first, second) => first.length - second.length);
  return shorter === longer || (shorter.length >= MIN_SHARED_DIGITS && longer.endsWith(shorter));
}

function sideOf(details: XmlElement, role: Role) {
  // From version 7, a party is wrapped in Pty, or in Agt if it is a bank.
  const [person, ultimate] = [role, `Ultmt${role}`].map(
    (name) => ['/Pty', '/Agt/FinInstnId', ''].flatMap((inner) => details.all(`RltdPties/${name}${inner}`))[0],
  );
  const [countryCode, ...otherCountryCodes] = [person, ultimate].flatMap((party) => [
    party?.text('PstlAdr/Ctry') || party?.text('CtryOfRes') || '',
    party?.text('CtryOfRes') ?? '',
  ]);
  const [bank] = details.all(`RltdAgts/${role}Agt/FinInstnId`);
  const bicOf = (agent?: XmlElement) => firstReference(agent?.text('BICFI'), agent?.text('BIC'));
  return {
    counterparty: firstReference(person?.text('Nm')),
    party: partyOf({
      accountNumber: numberOf(details, `RltdPties/${role}Acct`),
      bankCode: bicOf(bank) || bank?.text('ClrSysMmbId/MmbId'),
      // The code of a clearing system starts with its country, as in DEBLZ and AUBSB.
      bankCountryCode: bank?.text('PstlAdr/Ctry') || bank?.text('ClrSysMmbId/ClrSysId/Cd').slice(0, 2),
      intermediaries: INTERMEDIARIES.flatMap((agent) => details.all(`RltdAgts/${agent}/FinInstnId`)).map(
        bicOf,
      ),
      city: person?.text('PstlAdr/TwnNm'),
      state: person?.text('PstlAdr/CtrySubDvsn'),
      postcode: person?.text('PstlAdr/PstCd'),
      bankName: bank?.text('Nm'),
      countryCode,
      otherCountryCodes: [...new Set(otherCountryCodes)].filter((code) => code !== countryCode),
      address: ADDRESS.flatMap((field) => person?.all(`PstlAdr/${field}`) ?? [])
        .map((line) => line.text())
        .join(' '),
    }),
  };
}

/** A return should keep the roles of the payment that it undoes, but some banks swap them. The side that is not us is right. */
export function otherSideOf(details: XmlElement, own: OwnAccount, isCredit: boolean, isReturn: boolean) {
  const [usual, opposite]: [Role, Role] = isCredit ? ['Dbtr', 'Cdtr'] : ['Cdtr', 'Dbtr'];
  if (!isReturn) return sideOf(details, usual);
  return [sideOf(details, opposite), sideOf(details, usual)].find(({ counterparty, party }) =>
    party?.accountNumber
      ? !isSameNumber(party.accountNumber, own.number)
      : counterparty !== '' && counterparty.toLowerCase() !== own.holder.toLowerCase(),
  );
}

export function creditedToIn(details: XmlElement, own: OwnAccount): string | undefined {
  const number = numberOf(details, 'RltdPties/CdtrAcct');
  if (number && !isSameNumber(number, own.number)) return number;
  const proxy = tidy(details.text('RltdPties/CdtrAcct/Prxy/Id'));
  return proxy && proxy.toLowerCase() !== own.proxy.toLowerCase() ? proxy : undefined;
}
