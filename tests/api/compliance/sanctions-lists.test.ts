import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { httpDownloader } from '#gateway/adapters/lists/http-downloader';
import { addContact } from '#gateway/modules/parties/clients/index';
import { addBeneficiary, newClient, newUser, pay } from '../../support/business';
import { useDesk } from '../../support/desk';
import { dfatXlsx, ofacFiles, unXml } from '../../support/lists';
import { filesOf } from '../../support/uploads';

const HOUR_MS = 3_600_000;

const desk = useDesk({ adapters: { downloadList: httpDownloader({ allowPrivate: true }) } });
const officer = (tenant?) => desk.as('compliance', tenant);
const upload = async (source, files, query = '') =>
  (await officer()).send('POST', `compliance/lists/${source}${query}`, filesOf(files));
const listOf = async (source, tenant?) =>
  (await (await officer(tenant)).get('compliance/lists')).find((list) => list.source === source);
const search = async (subject) => (await officer()).post('compliance/screening/search', subject);

async function ticketsOf({ id }, more = '') {
  await desk.settle();
  return (await officer()).get(`compliance/alerts?companyId=${id}${more}`);
}

describe('loading', () => {
  test("each publisher's format loads, with its aliases, birth dates, countries and numbers", async () => {
    const { 'sdn.csv': sdn, 'alt.csv': alt, 'add.csv': add } = ofacFiles();
    expect((await upload('ofac', { 'c.csv': add, 'b.csv': alt, 'a.csv': sdn })).data).toMatchObject({
      version: 1,
      counts: { entries: 13, names: 15, person: 1, vessel: 1 },
    });
    expect((await upload('un', { 'list.xml': unXml() })).data).toMatchObject({
      publishedOn: '2026-06-01',
      counts: { person: 1, organisation: 1 },
    });
    expect((await upload('dfat', { 'list.xlsx': await dfatXlsx() })).data.counts).toMatchObject({
      entries: 2,
      names: 3,
    });

    const entryFor = async (name) => (await search({ name }))[0].entry;
    expect(await entryFor('Kazimierz Morwat')).toMatchObject({
      id: '1',
      births: ['1971-03-09'],
      countryCodes: ['BY'],
      idNumbers: ['MP4417290'],
      weakAliases: ['THE HERON'],
      programme: 'DEMO, TEST',
    });
    expect(await entryFor('Arkwell Cannon Works')).toMatchObject({ countryCodes: ['PA'] });
    expect(await entryFor('سامر النوفلي')).toMatchObject({
      id: 'XXi.001',
      births: ['1966/1968'],
      countryCodes: ['SY'],
      idNumbers: ['0012345678'],
    });
    expect(await entryFor('Talvern and Osk Freight')).toMatchObject({ name: 'TALVERN & OSK FREIGHT' });
    expect(await entryFor('Олег Журванов')).toMatchObject({
      id: '7',
      births: ['1960-05-04', '1961'],
      weakAliases: ['Old Crane'],
    });
    expect((await listOf('ofac', 'kauri')).version).toBeNull();
  });

  test('a new file is a new version with its differences, and the same file only renews the age', async () => {
    await desk.advance(HOUR_MS);
    expect((await upload('ofac', ofacFiles())).data).toMatchObject({
      version: 1,
      checkedAt: desk.clock.now().toISOString(),
    });
    await upload('ofac', ofacFiles({ without: [11], more: ['LUMENDRA METALS'], born: '1972' }));
    const [version] = await (await officer()).get('compliance/listversions?source=ofac');
    expect(await (await officer()).get(`compliance/listversions/${version.id}/changes`)).toMatchObject([
      { change: 'removed', name: 'BRONTAVI ORDNANCE, S.A.' },
      { change: 'changed', id: '1', detail: 'Birth dates: + 1972, − 1971-03-09. Remarks changed' },
      { change: 'added', name: 'LUMENDRA METALS' },
    ]);
  });

  const files = ofacFiles();
  test.each([
    [
      'cut off in a row',
      'ofac',
      { ...files, 'sdn.csv': files['sdn.csv'].slice(0, -40) },
      /row 13 of sdn.csv has \d+ of 12 columns/,
    ],
    [
      'cut off between rows',
      'ofac',
      { ...files, 'sdn.csv': files['sdn.csv'].split('\r\n')[0] },
      /entry 10, which SDN.CSV lacks/,
    ],
    ['without its aliases', 'ofac', { 'sdn.csv': files['sdn.csv'] }, /ALT.CSV is missing/],
    ['shrunken', 'ofac', ofacFiles({ without: [12, 13, 14] }), /10 entries where the list in force has 13/],
    ['cut off', 'un', { 'un.xml': unXml().slice(0, -60) }, /not well-formed XML/],
    ['an error page', 'un', { 'un.xml': '<html><body>Try later</body></html>' }, /no CONSOLIDATED_LIST/],
    ['older', 'un', { 'un.xml': unXml('2026-01-01', 'S') }, /before the list in force/],
    ['another list', 'dfat', { 'sdn.csv': files['sdn.csv'] }, /column headed "Reference"/],
  ])('a file that is %s never replaces the %s list', async (_, source, bad, cause) => {
    const before = await listOf(source);
    expect((await upload(source, bad)).detail).toMatch(cause);
    expect(await listOf(source)).toEqual(before);
  });

  test('a shrunken list loads once its exact size is confirmed', async () => {
    const shrunken = ofacFiles({ without: [12, 13, 14] });
    expect((await upload('ofac', shrunken, '?confirmEntries=13')).code).toBe('listShrunk');
    expect((await upload('ofac', shrunken, '?confirmEntries=10')).data.counts.entries).toBe(10);
  });

  test('a watchlist file adds to the list, an unclear date is refused, and a removed name stops matching', async () => {
    const header = 'Name;Type;Aliases;Birth date;Country\r\n';
    expect(
      (await upload('watchlist', { 'w.csv': `${header}Una Pellorin;Person;;03/04/1980;Peru` })).detail,
    ).toMatch(/row 2 has the birth date "03\/04\/1980"/);
    const before = (await listOf('watchlist')).counts.entries;
    for (let twice = 0; twice < 2; twice++)
      await upload('watchlist', {
        'w.csv': `${header}Una Pellorin;person;Oona Pell|U Pellorin;23/04/1980;Peru`,
      });
    expect((await listOf('watchlist')).counts.entries).toBe(before + 1);

    const [{ entry }] = await search({ name: 'Oona Pell' });
    expect(entry).toMatchObject({ births: ['1980-04-23'], countryCodes: ['PE'] });
    await (await officer()).put(`compliance/watchlist/remove/${entry.id}`, { reason: 'Added in error' });
    expect(await search({ name: 'Oona Pell' })).toEqual([]);
  });
});

describe('downloading', () => {
  const served = { body: unXml(), status: 200, requests: 0 };
  const server = createServer((request, response) => {
    served.requests++;
    if (request.url === '/moved') response.writeHead(302, { Location: '/un.xml' }).end();
    else response.writeHead(served.status).end(served.body);
  });
  const address = (path) => `http://127.0.0.1:${server.address().port}/${path}`;
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => server.close());

  test('a list downloads on its schedule, and a failure keeps the good list and tells compliance', async () => {
    expect((await listOf('un', 'kauri')).urls).toEqual([]);
    await (
      await officer('kauri')
    ).put('compliance/lists/download/un', { urls: [address('moved')], everyHours: 6 });
    await desk.advance(0);
    await desk.advance(5 * HOUR_MS);
    expect([(await listOf('un', 'kauri')).version, served.requests]).toEqual([1, 2]);

    for (const [change, cause] of [
      [{ status: 503 }, /answered 503/],
      [{ status: 200, body: unXml().slice(0, 400) }, /well-formed/],
    ]) {
      Object.assign(served, change);
      await desk.advance(HOUR_MS);
      expect(await listOf('un', 'kauri')).toMatchObject({
        version: 1,
        lastError: expect.stringMatching(cause),
      });
    }
    expect(JSON.stringify(await (await officer('kauri')).get('user/notifications'))).toContain(
      'UN consolidated list was not updated',
    );

    served.body = unXml('2026-06-10', 'WAYS');
    await (await officer('kauri')).post('compliance/lists/download/un');
    await desk.advance(0);
    expect(await listOf('un', 'kauri')).toMatchObject({ version: 2, lastError: null });
    await (await officer('kauri')).put('compliance/lists/download/un', { urls: [], everyHours: 6 });
  });

  test("the gateway's own network is out of reach unless the operator allows it", async () => {
    const { requests } = served;
    await expect(httpDownloader({ allowPrivate: false })(address('un.xml'))).rejects.toThrow(
      'private network',
    );
    expect(served.requests).toBe(requests);
  });
});

describe('screening every party', () => {
  const decide = async ({ id }, action, by?) =>
    (by ?? (await officer())).send('PUT', `compliance/alerts/handle/${id}`, { action, comment: 'Checked' });
  const watch = async (name, more = {}) =>
    (await officer()).post('compliance/watchlist', { name, entityType: 'organisation', ...more });

  test('a beneficiary is screened when saved, on a list change and daily, and a false positive lasts until its entry changes', async () => {
    const client = await newClient(desk);
    await addBeneficiary(client.admin, { name: 'Arkwell Ordnance Pty Ltd' });
    await addBeneficiary(client.admin, { name: 'Vendrith Alloys', accountNumber: '22345678' });
    expect(await ticketsOf(client)).toMatchObject([{ queue: 'screening', hits: [{ source: 'ofac' }] }]);

    await watch('Vendrith Alloys LLC');
    const [ticket] = await ticketsOf(client);
    const [run] = await (await officer()).get('compliance/screening/runs');
    expect(run).toMatchObject({ cause: 'listChange', status: 'finished', tickets: 1 });
    expect(await ticketsOf(client, `&runId=${run.id}`)).toEqual([ticket]);

    await decide(ticket, 'pass');
    await desk.advance(24 * HOUR_MS);
    expect((await (await officer()).get('compliance/screening/runs'))[0]).toMatchObject({
      cause: 'daily',
      parties: run.parties,
      tickets: 0,
    });
    await watch('Vendrith Alloys LLC', { countryCode: 'AU' });
    expect(await ticketsOf(client, '&status=open')).toHaveLength(2);
  });

  test('a run goes through more parties than one step holds', async () => {
    const client = await newClient(desk);
    const { id } = await addBeneficiary(client.admin, { name: 'Plain Payee' });
    await desk.query(`
      insert into beneficiaries overriding user value
      select (jsonb_populate_record(b, jsonb_build_object('id', gen_random_uuid(), 'name', case when n % 50 = 0 then 'Quorvane Mills' else 'Plain Payee' end, 'account_number', n::text))).*
      from beneficiaries b, generate_series(1, 250) n where b.id = '${id}'`);
    await watch('Quorvane Mills');
    expect(await ticketsOf(client)).toHaveLength(5);
  });

  test('a confirmed match with an owner freezes the client, and one officer cannot undo it', async () => {
    const client = await newClient(desk, { AUD: '200' });
    await desk.run((context) =>
      addContact(context, {
        companyId: client.id,
        name: 'Casimir Morvath',
        dateOfBirth: '1971-03-09',
        ownershipPercent: '60',
      }),
    );
    const payment = await pay(client.admin, '100');
    const [[held], [owner]] = [
      await ticketsOf(client, '&queue=realTime'),
      await ticketsOf(client, '&queue=screening'),
    ];
    expect([held.subjectId, owner.hits[0].party.role, owner.hits[0].birth]).toEqual([
      payment.id,
      'owner',
      'same',
    ]);

    await decide(owner, 'freeze');
    const statusOfClient = async () => (await (await officer()).get(`company/companies/${client.id}`)).status;
    expect(await statusOfClient()).toBe('frozen');
    for (const action of ['pass', 'reject'])
      expect((await decide(held, action)).detail).toMatch(/two officers must release first/);
    expect(
      (
        await (
          await officer()
        ).send('PUT', `company/companies/unfreeze/${client.id}`, { reason: 'Looks fine' })
      ).code,
    ).toBe('frozenByMatch');

    await decide(owner, 'release');
    await decide(owner, 'release', await newUser(desk, 'Compliance'));
    expect([await statusOfClient(), (await decide(held, 'pass')).status]).toEqual(['active', 200]);
  });

  test('while the matcher fails, payments wait, and they go on once it works', async () => {
    const { admin } = await newClient(desk, { AUD: '100' }, 'kauri');
    const where = `where id = (select version_id from lists where tenant_id = 'kauri' and source = 'watchlist')`;
    await desk.query(
      `update list_versions set content_hash = 'other', content = '\\x00'::bytea || content ${where}`,
    );
    const { id } = await pay(admin, '100');
    const statusNow = async () => (await (await officer('kauri')).get(`payment/payments/${id}`)).status;
    await desk.advance(0);
    expect(await statusNow()).toBe('screening');
    expect(JSON.stringify(await (await officer('kauri')).get('user/notifications'))).toContain(
      'Screening failed',
    );

    await desk.query(`update list_versions set content = substring(content from 2) ${where}`);
    await desk.advance(0);
    expect(await statusNow()).not.toBe('screening');
  });
});
