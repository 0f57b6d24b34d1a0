import { beforeAll, expect, test } from 'vitest';
import { addBeneficiary, authoriseAndSend, newClient, newUser, paymentTo } from '../../support/business';
import { useDesk } from '../../support/desk';

const desk = useDesk();
const GERMAN_IBAN = 'de89 3704 0044 0532 0130 00';
let client;

beforeAll(async () => (client = await newClient(desk, { AUD: '100' })));

const detailsOf = (place, bankCode, accountNumber, rest = {}) => {
  const [countryCode, currencyCode] = place.split(' ');
  return {
    type: 'company',
    name: "O'Neil & Sons",
    countryCode,
    currencyCode,
    bankCode,
    accountNumber,
    ...rest,
  };
};

test.each([
  ['AU AUD', '062-000', '12345678', {}, []],
  ['AU AUD', '62000', '12345678', {}, ['bankCode']],
  ['AU USD', '062000', '12345678', {}, ['bankCode']],
  ['US USD', '011000015', '400918273', {}, []],
  ['US USD', '011000016', '400918273', {}, ['bankCode']],
  ['GB GBP', '60-16-13', '31926819', {}, []],
  ['GB GBP', '', 'GB29NWBK60161331926819', {}, []],
  ['DE EUR', 'COBADEFF', GERMAN_IBAN, {}, []],
  ['DE EUR', 'COBADEFF', 'DE89370400440532013001', {}, ['accountNumber']],
  ['DE EUR', 'COBADEFF', '0532013000', {}, ['accountNumber']],
  ['FR EUR', 'COBADEFF', GERMAN_IBAN, {}, ['bankCode', 'accountNumber']],
  ['CA CAD', '003-00002', '1234567', {}, []],
  ['IN INR', 'HDFC000285', '1234567890', {}, ['bankCode']],
  ['BR BRL', 'BRASBRRJ', '1234567', {}, ['branchCode']],
  ['CN CNY', 'BKCHCNBJ', '1234567', { name: '宁波永泰' }, ['name']],
  ['CN CNY', '', '6200000000000005', { method: 'card' }, []],
  ['CN CNY', '', '6200000000000006', { method: 'card' }, ['accountNumber']],
  ['CN CNY', '', '+86 138 0013 8000', { method: 'mobileWallet' }, []],
  ['AU AUD', '062000', '12345678', { type: 'individual', name: 'Agent 47' }, ['name']],
  ['AU AUD', '062000', '12345678', { name: '12345' }, ['name']],
  ['AU AUD', '062000', '12345678', { identificationType: 'passport' }, ['identificationNumber']],
])('in %s, "%s" and "%s" with %j are wrong in %j', async (place, bankCode, accountNumber, rest, wrong) => {
  const reply = await client.admin.send(
    'POST',
    'company/beneficiaries',
    detailsOf(place, bankCode, accountNumber, rest),
  );
  expect([reply.status, Object.keys(reply.errors ?? {})]).toEqual([wrong.length > 0 ? 400 : 200, wrong]);
});

test('an identification number is masked, and kept by an edit until its type changes', async () => {
  const details = detailsOf('AU AUD', '062000', '12345678', { state: 'NSW', identificationType: 'passport' });
  const { id } = await client.admin.post('company/beneficiaries', {
    ...details,
    identificationNumber: 'P7654321',
  });
  const edit = async (changes) => {
    const { data, errors } = await client.admin.send('PUT', `company/beneficiaries/${id}`, {
      ...details,
      ...changes,
    });
    return data ? [data.state, data.identificationNumber] : Object.keys(errors);
  };
  expect([
    await edit({ state: 'VIC' }),
    await edit({ identificationType: 'nationalId' }),
    await edit({ identificationType: null }),
  ]).toEqual([['VIC', '•••• 321'], ['identificationNumber'], ['NSW', '']]);
});

test("an Admin's change of bank details tells the other Admins, and a new nickname does not", async () => {
  const { id: companyId, admin, member } = await newClient(desk);
  const details = detailsOf('AU AUD', '062000', '12345678');
  const { id } = await member.post('company/beneficiaries', details);
  expect(
    await member.put(`company/beneficiaries/${id}`, {
      ...details,
      accountNumber: undefined,
      nickname: 'Sons',
    }),
  ).toMatchObject({ accountNumber: '•••• 678' });
  expect(await admin.get('user/notifications')).toEqual([]);

  const colleague = await newUser(desk, 'Admin', companyId);
  await colleague.put(`company/beneficiaries/${id}`, { ...details, accountNumber: '99990001' });
  await desk.settle();
  expect((await admin.get('user/notifications'))[0].text['en-AU']).toContain('now account •••• 001');
  expect(
    await desk.query(`select from sandbox_mail where recipient like '${admin.username}@%'`),
  ).toHaveLength(1);
});

test('a beneficiary cannot be changed or removed while it is being paid, and once removed cannot be paid', async () => {
  const { admin } = client;
  const beneficiary = await addBeneficiary(admin);
  const payment = await admin.post('payment/payments', paymentTo(beneficiary, '10'));
  const remove = () => admin.send('DELETE', 'company/beneficiaries', { ids: [beneficiary.id] });
  expect(
    (
      await admin.send(
        'PUT',
        `company/beneficiaries/${beneficiary.id}`,
        detailsOf('AU AUD', '062000', '1234'),
      )
    ).code,
  ).toBe('beneficiaryInUse');
  expect((await remove()).code).toBe('beneficiaryInUse');

  await authoriseAndSend(desk, payment);
  expect((await remove()).status).toBe(200);
  expect((await admin.send('POST', 'payment/payments', paymentTo(beneficiary, '10'))).status).toBe(404);
  expect((await admin.get(`payment/payments/${payment.id}`)).beneficiaryName).toBe(beneficiary.name);
});

test("a client can neither add to nor remove from another's beneficiaries, while staff name the client", async () => {
  const other = await newClient(desk);
  const details = { ...detailsOf('AU AUD', '062000', '12345678'), companyId: other.id };
  const added = await (await desk.as('sales')).post('company/beneficiaries', details);
  expect((await client.admin.send('POST', 'company/beneficiaries', details)).status).toBe(404);
  expect((await client.admin.send('DELETE', 'company/beneficiaries', { ids: [added.id] })).status).toBe(404);
  expect(await other.admin.get('user/notifications')).toMatchObject([{ linkId: added.id }]);
});

test.each([
  ['iban', GERMAN_IBAN, 'DE88370400440532013000'],
  ['bic', 'COBADEFFXXX', 'COBAZZFF'],
  ['abn', '51 824 753 556', '51824753557'],
  ['acn', '004 085 616', '004085617'],
  ['nzbn', '9429041925676', '9429041925677'],
  ['aba_routing', '011000015', '000000000'],
  ['lei', '5493001KJTIIGC8Y1R12', '5493001KJTIIGC8Y1R13'],
  ['ifsc', 'hdfc0002854', 'HDF00002854'],
])('as an %s, %s is valid and %s is not', async (kind, ...values) => {
  const replies = await Promise.all(
    values.map((value) => client.admin.post('common/identifiers/validate', { kind, value })),
  );
  expect(replies).toEqual([{ valid: true }, { valid: false }]);
});
