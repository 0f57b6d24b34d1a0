import { XMLParser } from 'fast-xml-parser';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { addContact, addIdentification, changeCompany } from '#gateway/modules/parties/clients/index';
import { authoriseAndSend, IN_THE_US, newClient, newIndividual, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { transferIn } from '../../support/money-in';
import { filesOf } from '../../support/uploads';

const desk = useDesk();
const BASE = 'compliance/ifti';
const HOME = { address: '5 Wharf Street', city: 'Balmain', state: 'NSW', postcode: '2041' };
let officer, person, payment, report;

const parsed = (xml) => new XMLParser({ parseTagValue: false }).parse(xml);
const download = (format = 'regulator') =>
  officer.send('GET', `${BASE}/reports/${report.id}/export?format=${format}`);
const rowOf = async ({ referenceNo }) => (await officer.get(`${BASE}/transfers?search=${referenceNo}`))[0];
async function changeSettings(changes, caller = officer) {
  const { version, ...settings } = await caller.get('compliance/settings');
  await caller.put('compliance/settings', { ...settings, ...changes, expectedVersion: version });
}

async function paidBy(individual) {
  const payee = { ...IN_THE_US, address: '77 Dock Street', city: 'Tacoma', state: 'WA', postcode: '98402' };
  const paid = await pay(individual.person, '250', { payee });
  await authoriseAndSend(desk, paid);
  await desk.advance(0);
  return paid;
}

beforeAll(async () => {
  [officer, person] = [await desk.as('compliance'), await newIndividual(desk, { USD: '1000' })];
  await desk.run(async (context) => {
    await changeCompany(context, person.id, HOME);
    const { id: contactId } = await addContact(context, {
      companyId: person.id,
      name: person.name,
      dateOfBirth: '1984-03-09',
    });
    await addIdentification(context, {
      contactId,
      type: 'passport',
      number: 'PA1234567',
      issueCountryCode: 'AU',
    });
  });
  payment = await paidBy(person);
});

test("an individual's transfer has their birth date, document and state, and is not complete without them", async () => {
  expect(await rowOf(payment)).toMatchObject({
    missing: [],
    details: {
      payerAddress: '5 Wharf Street, Balmain, NSW, 2041',
      payerState: 'NSW',
      payerBirthDate: '1984-03-09',
      payerIdType: 'passport',
      payerIdentifier: 'PA1234567, 1984-03-09',
      payeeState: 'WA',
    },
  });
  const bare = await newIndividual(desk, { USD: '1000' });
  await desk.run((context) => changeCompany(context, bare.id, HOME));
  const transfer = await rowOf(await paidBy(bare));
  expect(transfer.missing).toEqual(['payerBirthDate', 'payerIdNumber']);
  const moved = await officer.put(`${BASE}/transfers/${transfer.id}`, {
    details: { payerCity: 'Rozelle' },
    reason: 'Asked',
  });
  expect(moved.details.payerAddress).toBe('5 Wharf Street, Rozelle, NSW, 2041');
  const unborn = { details: { payerBirthDate: '2026-06-17' }, reason: 'Asked' };
  expect((await officer.send('PUT', `${BASE}/transfers/${transfer.id}`, unborn)).code).toBe('dayToCome');
});

test("a report needs the entity's number, and is written in AUSTRAC's structure in both directions", async () => {
  const from = { bankCode: 'COBADEFF', accountNumber: 'DE89370400440532013000' };
  await transferIn(desk, '410', { reference: person.referenceNo, payerName: 'Müller & Söhne', from });
  await desk.advance(0);
  await changeSettings({ reportingEntityNumber: '' });
  expect((await officer.send('POST', `${BASE}/reports`, {})).code).toBe('entityNumberNeeded');
  await changeSettings({ reportingEntityNumber: '123456' });
  report = await officer.post(`${BASE}/reports`, {});

  const list = parsed(await officer.get(`${BASE}/reports/${report.id}/export?format=regulator`))[
    'ifti-draList'
  ];
  expect(list).toMatchObject({ reNumber: '123456', fileName: 'IFTI-DRA2026061601.xml', reportCount: '2' });
  const home = {
    addr: '5 Wharf Street',
    suburb: 'Balmain',
    state: 'NSW',
    postcode: '2041',
    country: 'Australia',
  };
  const us = { fullName: 'Harbour FX', mainAddress: { addr: '1 Example Quay', state: 'NSW' } };
  expect(list['ifti-dra']).toMatchObject([
    {
      header: { txnRefNo: payment.referenceNo },
      transaction: {
        txnDate: '2026-06-16',
        direction: 'O',
        currencyAmount: { currency: 'USD', amount: '250.00' },
        tfrType: { money: '' },
      },
      transferor: {
        mainAddress: home,
        dob: '1984-03-09',
        identification: { type: 'P', number: 'PA1234567', issuer: 'Australia' },
      },
      orderingInstn: { branch: us, foreignBased: 'N' },
      receivingInstn: { fullName: 'Coastal Mutual' },
      transferee: { mainAddress: { addr: '77 Dock Street', state: 'WA', country: 'United States' } },
    },
    {
      transaction: { direction: 'I', currencyAmount: { currency: 'AUD', amount: '410.00' } },
      transferor: { fullName: 'Müller & Söhne', account: { acctNumber: from.accountNumber } },
      orderingInstn: {
        branch: { fullName: 'COBADEFF', mainAddress: { country: 'Germany' } },
        foreignBased: 'Y',
      },
      receivingInstn: us,
      transferee: { mainAddress: home, account: { acctNumber: person.referenceNo } },
    },
  ]);
});

// A stand-in for the regulator's schema. It is strict about the entity's number and the direction alone.
const NAMESPACE = 'http://austrac.gov.au/schema/reporting/IFTI-DRA-1-2';
const xsd = (body) =>
  `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns="${NAMESPACE}" targetNamespace="${NAMESPACE}" elementFormDefault="qualified">${body}</xs:schema>`;
const main = (location = 'common/Types.xsd') =>
  `<?xml version="1.0" encoding="UTF-16"?>${xsd(`<xs:include schemaLocation="${location}"/>
  <xs:element name="ifti-draList"><xs:complexType><xs:sequence>
    <xs:element name="reNumber" type="xs:int"/><xs:any maxOccurs="unbounded" processContents="lax"/>
  </xs:sequence><xs:assert test="reportCount > 0"/></xs:complexType></xs:element>`)}`;
const types = (directions) =>
  xsd(`<xs:element name="direction"><xs:simpleType><xs:restriction base="xs:string">
    <xs:pattern value="[${directions}]"/></xs:restriction></xs:simpleType></xs:element>`);
const uploadSchema = (files) => officer.send('POST', `${BASE}/schema`, filesOf(files));

test.each([
  [{ 'main.xsd': main('https://schemas.example/v1/Types.xsd') }, 'main.xsd needs Types.xsd'],
  [{ 'types.xsd': types('IO') }, 'no file declares the element ifti-draList'],
  [{ 'main.xsd': main(), 'types.xsd': xsd('<xs:element name="a" type="Lost"/>') }, 'types.xsd:1'],
  [{ 'main.xsd': `<!DOCTYPE a>${xsd('')}` }, 'document type'],
  [{ 'notes.xsd': 'Dear reporting entity' }, 'notes.xsd is not an XSD'],
])('a schema that cannot be used is refused with its cause: %#', async (files, cause) => {
  expect(await uploadSchema(files)).toMatchObject({ status: 400, detail: expect.stringContaining(cause) });
  expect(await officer.get(`${BASE}/schema`)).toBeNull();
});

test('a report downloads for lodging only if it passes the uploaded schema', async () => {
  const zip = zipSync({
    'v1/main.xsd': strToU8(main()),
    'v1/common/Types.xsd': strToU8(types('I')),
    'Read me.txt': strToU8('Hello'),
  });
  expect((await uploadSchema({ 'schema.zip': zip })).data).toMatchObject({
    fileNames: ['main.xsd', 'Types.xsd'],
    uncheckedAssertions: 1,
  });
  expect(await download()).toMatchObject({
    code: 'failsSchema',
    detail: expect.stringContaining(`${payment.referenceNo}: Element 'direction'`),
  });
  expect((await download('xlsx')).status).toBe(200);
  await uploadSchema({ 'types.xsd': types('IO'), 'main.xsd': Buffer.from(`\ufeff${main()}`, 'utf16le') });
  expect((await download()).status).toBe(200);
  await changeSettings({ reportingEntityNumber: 'RE-1' });
  expect((await download()).detail).toContain("The header: Element 'reNumber'");
  await officer.ok('DELETE', `${BASE}/schema`);
  expect((await download()).status).toBe(200);
});

test('a report whose lines have only the twelve details of 0.1.0 downloads in every format', async () => {
  await desk.query(`update transfer_reports set lines = (
    select jsonb_agg((select jsonb_object_agg(key, value) from jsonb_each(line)
      where key !~ '(Type|City|State|Postcode|BirthDate|Id[A-Z].*|Number|Bank[A-Z].*|acceptedOn|availableOn)$'))
    from jsonb_array_elements(lines) as line)`);
  for (const format of ['xml', 'regulator'])
    expect(String(await officer.get(`${BASE}/reports/${report.id}/export?format=${format}`))).toContain(
      '>5 Wharf Street, Balmain, NSW, 2041<',
    );
  expect((await download('xlsx')).status).toBe(200);
});

test('a lodgement has its own date, and a corrected receipt reaches the transfers and their corrections', async () => {
  await desk.advanceTo('2026-06-19T01:00:00Z');
  officer = await desk.as('compliance');
  const correct = (body) =>
    officer.send('PUT', `${BASE}/reports/receipt/${report.id}`, { reason: 'Mistyped', ...body });
  expect((await correct({ receiptNo: 'R-2' })).code).toBe('wrongStatus');
  await officer.put(`${BASE}/reports/lodge/${report.id}`, { receiptNo: 'R-1', lodgedOn: '2026-06-17' });
  await officer.put(`${BASE}/transfers/${(await rowOf(payment)).id}`, {
    details: { purpose: 'Tea' },
    reason: 'Asked',
  });

  expect((await correct({ receiptNo: 'R-2', lodgedOn: '2026-06-15' })).code).toBe('lodgementDate');
  expect((await correct({ receiptNo: 'R-2', expectedVersion: 1 })).data).toMatchObject({
    receiptNo: 'R-2',
    lodgedOn: '2026-06-17',
  });
  expect((await correct({ receiptNo: 'R-3', expectedVersion: 1 })).code).toBe('changedSinceRead');
  expect((await rowOf(payment)).correctsReceiptNo).toBe('R-2');
  expect(await officer.get(`${BASE}/transfers?status=reported`)).toMatchObject([{ receiptNo: 'R-2' }]);
});

test("New Zealand's report is in goAML's structure, with the tenant's own codes", async () => {
  const [kauri, client] = [await desk.as('compliance', 'kauri'), await newClient(desk, {}, 'kauri')];
  await desk.run((context) => changeCompany(context, client.id, HOME), 'kauri');
  const credit = {
    currencyCode: 'USD',
    amount: '1200.10',
    payerName: 'Alder',
    reference: client.referenceNo,
  };
  await (
    await desk.as('admin', 'kauri')
  ).post('demo/bank/credits', { ...credit, payerBankCode: 'CHASUS33', payerAccountNumber: '7300518' });
  await desk.advance(0);
  await desk.advance(0);
  const path = `compliance/ptr/reports/${(await kauri.post('compliance/ptr/reports', {})).id}/export?format=regulator`;
  await changeSettings({ goAmlCodes: {} }, kauri);
  expect((await kauri.send('GET', path)).code).toBe('lookupCodesNeeded');
  await changeSettings(
    { goAmlCodes: { transferMode: 'M', funds: 'F', homeAddress: 'H', businessAddress: 'B' } },
    kauri,
  );
  expect(parsed(await kauri.get(path)).report).toMatchObject({
    rentity_id: '1000',
    report_code: 'IFT',
    transaction: {
      transmode_code: 'M',
      // NZDUSD is 0.60005 at the mid.
      amount_local: '2000.00',
      t_from: {
        from_foreign_currency: { foreign_amount: '1200.10' },
        from_account: { swift: 'CHASUS33', account: '7300518' },
        from_country: 'US',
      },
      t_to_my_client: {
        to_account: {
          account: client.referenceNo,
          t_entity: { addresses: { address: { address_type: 'B', address: '5 Wharf Street' } } },
        },
        to_country: 'NZ',
      },
    },
  });
});

test('a tenant in Hong Kong has nothing listed, and prepares no report', async () => {
  await desk.query(`update tenants set country_code = 'HK' where id = 'kauri'`);
  const count = async () => (await desk.query('select from reportable_transfers')).length;
  const [before, kauri] = [await count(), await desk.as('compliance', 'kauri')];
  await newClient(desk, { USD: '5000' }, 'kauri');
  await desk.advance(0);
  expect([await count(), await desk.query('select from journals_to_list')]).toEqual([before, []]);
  expect((await kauri.send('POST', `${BASE}/reports`, {})).code).toBe('regimeDoesNotApply');
});
