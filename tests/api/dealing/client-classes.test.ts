// These run in order: the tenant starts as an upgraded one does, and then publishes its disclosures.
import { beforeAll, expect, test } from 'vitest';
import { DAY_MS } from '#shared/calendar/date';
import { acceptance, amend, FAR, forward, preview, previewPath } from '../../scenarios/forwards';
import { book, convert, newClient, newIndividual } from '../../support/business';
import { ask } from '../../support/corrections';
import { useDesk } from '../../support/desk';
import { attach, QUOTATIONS, quoted } from '../../support/options';
import { textOfPdf } from '../../support/reports';

const desk = useDesk();
const KNOCK_IN = { product: 'knockInForward', strike: '0.65', barrier: '0.7', barrierType: 'up' };
const VANILLA = { product: 'vanilla' };
let officer;
let disclosure;

const funded = () => newClient(desk, { AUD: '90000' });
const classify = ({ id }, terms) =>
  officer.send('PUT', `compliance/clientclasses/${id}`, { reason: 'On file', ...terms });
const bookForward = (caller, changes = {}) =>
  book(caller, '5000', 'eWallet', { settlementDate: FAR, ...changes });
const accept = (caller, more = {}) =>
  caller.send('POST', 'trade/disclosures/acceptances', { disclosureId: disclosure.id, ...more });

async function publish(title, requiredFrom) {
  disclosure = await officer.post('compliance/disclosures', {
    clientClass: 'retail',
    title,
    textEn: 'Risks',
    requiredFrom,
  });
}

async function execute(client, terms) {
  const [quotation, sales] = [await quoted(desk, client, terms, {}), await desk.as('sales')];
  await attach(sales, quotation);
  return (await sales.send('POST', `${QUOTATIONS}/${quotation.id}/execute`, {})).code;
}

beforeAll(async () => {
  officer = await desk.as('compliance');
});

test('a client deals as before until it is classified, and a retail one gets no barrier or leverage', async () => {
  const client = await funded();
  expect(await execute(client, KNOCK_IN)).toBeUndefined();
  await classify(client, { clientClass: 'retail' });
  expect(await execute(client, KNOCK_IN)).toBe('wholesaleOnly');
  expect(await execute(client, { product: 'participatingForward', leverage: '2', strike: '0.66' })).toBe(
    'wholesaleOnly',
  );
  expect(await execute(client, VANILLA)).toBeUndefined();
  expect(await bookForward(client.admin)).toMatchObject({ status: 200 });
});

test.each([
  [{}, 'groundNeeded'],
  [{ ground: 'accountantsCertificate' }, 'certificateDateNeeded'],
  [{ ground: 'accountantsCertificate', validUntil: '2028-06-17' }, 'certificateDateNeeded'],
  [{ ground: 'other', validUntil: '2026-06-15' }, 'classAlreadyLapsed'],
])('wholesale with %o is refused', async (terms, code) => {
  const { companyId: id } = await desk.user('other.admin');
  expect(await classify({ id }, { clientClass: 'wholesale', ...terms })).toMatchObject({ status: 422, code });
});

test('once a disclosure is required, every way to a new or longer derivative needs it', async () => {
  const [client, dealer] = [await funded(), await desk.as('dealer')];
  const { admin, member } = client;
  const [open, spot] = [
    await forward(admin, '9000'),
    await convert(admin, '900', { settlementType: 'wireTransfer' }),
  ];
  const waiting = await forward(member, '20000');
  const roll = await preview(admin, open, { settlementDate: '2026-09-25' });
  await publish('PDS 1', '2026-06-16');

  const refused = [
    await bookForward(admin),
    await bookForward(member, { amount: '20000' }),
    await bookForward(admin, { startDate: '2026-08-18' }),
    await bookForward(dealer, { companyId: client.id }),
    await admin.send('PUT', `trade/conversions/approval/${waiting.id}`, {}),
    await admin.send(...acceptance(roll)),
    await dealer.send('GET', previewPath(open, { amount: '1000', settlementDate: '2026-09-25' })),
    await admin.send('GET', previewPath(spot, { settlementDate: FAR })),
    await ask(desk, open, { amount: '9500' }),
    await ask(desk, spot, { settlementDate: FAR }),
    await admin.get(`trade/conversions/checklimit?currencyCode=AUD&amount=100&settlementDate=${FAR}`),
    { code: await execute(client, VANILLA) },
  ];
  expect(refused.map(({ code }) => code)).toEqual(Array(12).fill('disclosureNotAccepted'));

  expect(await book(admin, '100', 'eWallet')).toMatchObject({ status: 200 });
  await amend(admin, open, { amount: '1000', settlementDate: '2026-08-18' });
  expect(await accept(member)).toMatchObject({ status: 403 });
  expect((await accept(admin)).data).toMatchObject({ mustAccept: false, clientClass: 'retail' });
  expect(await execute(client, KNOCK_IN)).toBe('wholesaleOnly');

  const { data: deal } = await bookForward(member);
  const confirmation = async () => textOfPdf(await admin.get(`trade/conversions/${deal.id}/confirmation`));
  expect(await confirmation()).toContain('PDS 1, accepted on 2026-06-16');
  desk.clock.advance(1000);
  desk.retick();
  await officer.put('compliance/derivativeterms', {
    retailProducts: ['forward'],
    governingTerms: 'Master terms 2',
  });
  expect(await confirmation()).not.toContain('Master terms 2');
  const { data: later } = await bookForward(admin);
  expect(textOfPdf(await admin.get(`trade/conversions/${later.id}/confirmation`))).toContain(
    'Master terms 2',
  );
  expect(await bookForward(admin, { startDate: '2026-08-18' })).toMatchObject({ code: 'wholesaleOnly' });
  expect(await admin.send('GET', previewPath(later, { settlementDate: '2026-09-25' }))).toMatchObject({
    code: 'wholesaleOnly',
  });
});

test('a new disclosure gives notice, staff can record its acceptance, and a certificate lapses', async () => {
  const [individual, company] = [await newIndividual(desk, { AUD: '9000' }), await funded()];
  await accept(individual.person);
  await classify(company, {
    clientClass: 'wholesale',
    ground: 'accountantsCertificate',
    validUntil: '2026-06-16',
  });
  const first = disclosure;
  await publish('PDS 2', '2026-06-17');
  expect(await accept(individual.person, { disclosureId: first.id })).toMatchObject({
    code: 'disclosureOutdated',
  });
  const codes = async () => [
    (await bookForward(await desk.as(individual.person.username))).code,
    (await bookForward(await desk.as(company.admin.username))).code,
  ];
  expect(await codes()).toEqual([undefined, undefined]);

  await desk.advance(DAY_MS);
  officer = await desk.as('compliance');
  expect(await codes()).toEqual(['disclosureNotAccepted', 'disclosureNotAccepted']);
  expect(await accept(officer, { companyId: company.id })).toMatchObject({ code: 'evidenceNeeded' });
  await accept(officer, { companyId: company.id, evidence: 'Signed copy of 17 June' });
  expect(await codes()).toEqual(['disclosureNotAccepted', undefined]);
});
