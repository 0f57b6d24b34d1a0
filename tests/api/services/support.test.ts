import { describe, expect, test } from 'vitest';
import { bankCredit, convert, newClient, quote } from '../../support/business';
import { useDesk } from '../../support/desk';
import { messagesTo, newApplicant } from '../../support/people';
import { filesOf, PDF } from '../../support/uploads';

const desk = useDesk();
const upload = (caller, path, content, name = 'letter.pdf') =>
  caller.send('POST', path, filesOf({ [name]: content }));
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const ask = (caller, changes = {}) =>
  caller.post('application/supports', {
    category: 'payment',
    subject: 'Where is it?',
    message: 'Line one\r\n\r\n\r\nLine two',
    ...changes,
  });
const mailTo = (user) => messagesTo(desk, `${user.username}@example.com`);

describe('tickets', () => {
  test('go back and forth live, and are absent to everyone but their author and the support staff', async () => {
    const [{ admin, member }, sales] = [await newClient(desk), await desk.as('sales')];
    const [mine, queue] = [
      await admin.follow('myTickets'),
      await sales.follow('tickets', { status: ['open'] }),
    ];
    const { id } = await ask(admin);
    await desk.settle();
    expect(await queue.rows()).toMatchObject([
      { id, owner: 'sales', timeline: [{ note: 'Line one\n\nLine two' }] },
    ]);

    await sales.post(`application/supports/reply/${id}`, { message: 'On its way' });
    await desk.settle();
    expect(await mine.rows()).toMatchObject([
      { status: 'waitingForClient', timeline: [{}, { note: 'On its way', by: null }] },
    ]);
    expect([await queue.rows(), await mailTo(admin)]).toMatchObject([
      [],
      [{ subject: expect.stringContaining('We have answered') }],
    ]);

    await sales.put(`application/supports/status/${id}`, { status: 'resolved' });
    expect((await admin.post(`application/supports/reply/${id}`, { message: 'Not yet' })).status).toBe(
      'open',
    );
    await sales.put(`application/supports/status/${id}`, { status: 'closed' });
    expect((await admin.send('POST', `application/supports/reply/${id}`, { message: 'Hello?' })).code).toBe(
      'wrongStatus',
    );
    for (const outsider of [member, await desk.as('dealer'), await desk.as('admin', 'kauri')])
      expect((await outsider.send('GET', `application/supports/${id}`)).status).toBe(404);
    expect(
      (
        await (
          await desk.as('dealer')
        ).send('POST', 'application/supports', { category: 'other', subject: 'a', message: 'b' })
      ).status,
    ).toBe(403);
  });

  test('a hand-over to compliance, its notes and its files leave no trace for the client', async () => {
    const [{ admin, id: companyId }, sales, compliance] = [
      await newClient(desk),
      await desk.as('sales'),
      await desk.as('compliance'),
    ];
    const ticket = await ask(admin);
    const feed = await admin.follow('myTickets');
    await desk.settle();
    const frames = (await feed.frames()).length;

    await sales.put(`application/supports/owner/${ticket.id}`, { owner: 'compliance', reason: 'Odd story' });
    await compliance.post(`application/supports/reply/${ticket.id}`, {
      message: 'Watch this one',
      internal: true,
    });
    const {
      data: {
        files: [file],
      },
    } = await upload(compliance, `application/supports/upload/${ticket.id}?internal=true`, PDF);
    await ask(compliance, { companyId, internal: true });
    await desk.advance(1000);

    expect(await admin.get('application/supports')).toEqual([ticket]);
    expect([await feed.frames(), await admin.get('user/notifications')]).toMatchObject([
      { length: frames },
      [],
    ]);
    expect((await admin.send('GET', `application/supports/filelink/${ticket.id}/${file.id}`)).status).toBe(
      404,
    );
    expect((await compliance.get('user/notifications')).map(({ text }) => text['en-AU'])).toContainEqual(
      expect.stringContaining('handed to your team'),
    );
    expect(await sales.get('application/supports/summary')).toContainEqual(
      expect.objectContaining({ owner: 'compliance', category: 'payment', open: 2 }),
    );
  });

  test('someone with no company yet can ask, and does not see what others like them asked', async () => {
    const [one, other] = [await newApplicant(desk), await newApplicant(desk)];
    const { id } = await ask(one);
    expect([await one.get('application/supports'), await other.get('application/supports')]).toMatchObject([
      [{ id }],
      [],
    ]);
  });

  test('files are judged by content, capped at 9 MB, and reach only those who may read the ticket', async () => {
    const [{ admin, member }, sales] = [await newClient(desk), await desk.as('sales')];
    for (const [content, code] of [
      ['<html><script>alert(1)</script>', 'wrongFileType'],
      ['', 'fileEmpty'],
      [PDF.padEnd(9 * 1024 * 1024 + 1), 'fileTooLarge'],
    ])
      expect((await upload(admin, 'application/files/upload', content)).code).toBe(code);
    const {
      data: [file],
    } = await upload(admin, 'application/files/upload', PNG, 'photo.html');
    expect(file.name).toBe('photo.html.png');
    await expect(ask(member, { fileIds: [file.id] })).rejects.toThrow('404');

    const [{ id }, unrelated] = [await ask(admin, { fileIds: [file.id] }), await ask(member)];
    const download = await sales.send('GET', `application/supports/filelink/${id}/${file.id}`);
    expect([download.data, download.headers.get('content-disposition')]).toEqual([
      PNG,
      expect.stringMatching(/^attachment/),
    ]);
    for (const ticketId of [id, unrelated.id])
      expect((await member.send('GET', `application/supports/filelink/${ticketId}/${file.id}`)).status).toBe(
        404,
      );
    expect((await sales.send('DELETE', `application/supports/file/${id}/${file.id}`)).code).toBe(
      'notYourFile',
    );
    await admin.ok('DELETE', `application/supports/file/${id}/${file.id}`);
    expect((await admin.send('GET', `application/supports/filelink/${id}/${file.id}`)).status).toBe(404);
  });

  test('the contact form mails nobody until staff answer, and takes five messages an hour from one address', async () => {
    const write = () =>
      desk.anonymous().send('POST', 'application/supports/contact', {
        name: 'Tess',
        email: 'tess@example.com',
        subject: 'Rates',
        message: 'Call me',
      });
    const statuses = [];
    for (let count = 0; count < 6; count++) statuses.push((await write()).status);
    expect(statuses).toEqual([200, 200, 200, 200, 200, 429]);
    await desk.settle();
    expect(await messagesTo(desk, 'tess@example.com')).toEqual([]);

    const sales = await desk.as('sales');
    const [{ id }] = await sales.get('application/supports/tenantticket?search=tess@');
    await sales.post(`application/supports/reply/${id}`, { message: 'We will ring at ten' });
    await desk.settle();
    expect(await messagesTo(desk, 'tess@example.com')).toMatchObject([
      { body: expect.stringContaining('We will ring at ten') },
    ]);
  });
});

test('clients read published help, and a video link can only be an https address', async () => {
  const [admin, reader] = [await desk.as('admin'), await desk.as('individual')];
  const article = { titleEn: 'Fees', titleZh: '费用', bodyEn: 'None.', bodyZh: '无。', position: 0 };
  for (const videoUrl of ['javascript:alert(1)', 'data:text/html,x', 'http://example.com/v', '//example.com'])
    expect(
      (await admin.send('POST', 'application/help/articles', { ...article, videoUrl })).errors,
    ).toHaveProperty('videoUrl');
  const { id, version } = await admin.post('application/help/articles', { ...article, published: false });
  expect((await reader.get('application/help'))[0].id).not.toBe(id);
  await admin.put(`application/help/articles/${id}`, { ...article, expectedVersion: version });
  expect(
    (await admin.send('PUT', `application/help/articles/${id}`, { ...article, expectedVersion: version }))
      .code,
  ).toBe('changedSinceRead');
  expect((await reader.get('application/help'))[0].id).toBe(id);
  expect(await (await desk.as('individual', 'kauri')).get('application/help')).not.toContainEqual(
    expect.objectContaining({ id }),
  );
});

test('news is mailed by preference, but changed bank details always are', async () => {
  const client = await newClient(desk);
  const { admin, member } = client;
  await admin.put('user/notifications/preferences', { deposits: 'all' });
  expect(await admin.put('user/notifications/preferences', { support: 'none' })).toMatchObject({
    deposits: 'all',
    payments: 'important',
  });
  await bankCredit(desk, client.referenceNo, '10');
  await (
    await desk.as('sales')
  ).post(`application/supports/reply/${(await ask(admin)).id}`, { message: 'Hello' });
  await desk.settle();
  expect([await mailTo(admin), await mailTo(member)]).toMatchObject([
    [{ subject: expect.stringContaining('received 10.00 AUD') }],
    [],
  ]);

  await admin.put('user/notifications/preferences', { deposits: 'none' });
  const { id } = await admin.post('account/fundings/virtualaccount', { kind: 'fastId' });
  await (
    await desk.as('admin')
  ).put(`account/virtualaccounts/${id}`, {
    bankName: 'Sandbox Bank',
    accountNumber: 'F1234567',
    routingNumber: '',
    swiftCode: '',
  });
  await desk.settle();
  expect((await mailTo(admin))[0].subject).toContain('new bank details');

  const [newest] = await admin.get('user/notifications');
  await admin.put('user/notifications/read', { ids: [newest.id] });
  expect([
    await admin.get('user/notifications?status=unread'),
    await admin.get('user/notifications?search=已收到'),
  ]).toMatchObject([{ length: 2 }, { length: 1 }]);
});

describe('the tenant', () => {
  const brandOf = (tenant, page = 'logininfo') =>
    desk.anonymous().ok('GET', `tenant/tenants/${page}`, undefined, { 'X-Tenant': tenant });

  test('brands its own apps and nobody else, in colours that can be read', async () => {
    const admin = await desk.as('admin', 'kauri');
    const brand = {
      ...(await admin.get('tenant/tenants/current')),
      name: 'Rimu FX',
      brandColour: '#7A1FA2',
      termsEn: 'One.\n\nTwo.',
    };
    expect(
      (await admin.send('PUT', 'tenant/tenants/current', { ...brand, brandColour: '#ffee00' })).errors,
    ).toHaveProperty('brandColour');
    expect(
      (await admin.send('PUT', 'tenant/tenants/current', { ...brand, pageColour: '#444444' })).errors,
    ).toHaveProperty('pageColour');
    await admin.put('tenant/tenants/current', brand);
    expect(
      (
        await upload(
          admin,
          'tenant/tenants/logo',
          '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>',
          'logo.png',
        )
      ).code,
    ).toBe('wrongFileType');
    expect(
      (await upload(admin, 'tenant/tenants/logo', Buffer.concat([PNG, Buffer.alloc(110_000)]), 'logo.png'))
        .code,
    ).toBe('logoTooLarge');
    await upload(admin, 'tenant/tenants/logo', PNG, 'logo.png');
    expect(await brandOf('kauri')).toMatchObject({
      name: 'Rimu FX',
      brandColour: '#7a1fa2',
      termsEn: 'One.\n\nTwo.',
      logo: `data:image/png;base64,${PNG.toString('base64')}`,
    });
    expect(await brandOf('harbour', 'baseinfo')).toMatchObject({ name: 'Harbour FX', logo: null });
  });

  test('is created by the operator alone, and its administrator signs in at its own host with a mailed password', async () => {
    const [operator, other] = [await desk.as('admin'), await desk.as('admin', 'kauri')];
    const tenant = {
      id: 'lantau',
      name: 'Lantau FX',
      countryCode: 'HK',
      hosts: ['lantau.localhost'],
      supportEmail: 'help@lantau.example',
      adminName: 'Ada Wong',
      adminUsername: 'ada',
      adminEmail: 'ada@lantau.example',
    };
    expect((await other.send('POST', 'tenant/tenants', tenant)).code).toBe('operatorOnly');
    expect(
      (await other.send('PUT', 'tenant/tenants/hosts', { tenantId: 'kauri', hosts: ['localhost'] })).code,
    ).toBe('operatorOnly');
    expect(
      (await operator.send('POST', 'tenant/tenants', { ...tenant, hosts: ['Kauri.localhost'] })).code,
    ).toBe('hostTaken');
    expect((await operator.send('POST', 'tenant/tenants', { ...tenant, id: 'kauri' })).code).toBe(
      'tenantIdTaken',
    );
    await operator.post('tenant/tenants', tenant);
    expect([await operator.get('tenant/tenants'), await other.get('tenant/tenants')]).toMatchObject([
      { length: 3 },
      [{ id: 'kauri' }],
    ]);

    await desk.advance(0);
    const [{ body }] = await messagesTo(desk, tenant.adminEmail);
    expect(body).toMatch(/http:\/\/lantau\.localhost:\d+\/staff\/login/);
    const password = /[A-Z0-9-]{8,}-[a-z0-9-]{8,}/.exec(body)[0];
    const ada = desk.anonymous();
    ada.token = (
      await ada.ok(
        'POST',
        'tenant/users/loginnewpass',
        { username: 'ada', password, newPassword: 'Her-own-pass-9' },
        { 'X-Tenant': 'lantau' },
      )
    ).idToken;
    expect(await ada.get('tenant/tenants/current')).toMatchObject({
      baseCurrencyCode: 'HKD',
      hosts: ['lantau.localhost'],
    });
    expect(await ada.get('company/companies')).toEqual([]);
    expect([await ada.get('report/setup'), await operator.get('report/setup')]).toEqual([
      { missing: ['prices', 'staff', 'margins', 'collectionAccount', 'sanctionsList'], missingLists: ['un'] },
      { missing: ['sanctionsList'], missingLists: ['dfat'] },
    ]);

    await operator.put('tenant/tenants/hosts', { tenantId: 'lantau', hosts: ['127.0.0.1'] });
    expect((await desk.anonymous().get('tenant/tenants/baseinfo')).id).toBe('lantau');
    await operator.put('tenant/tenants/hosts', { tenantId: 'lantau', hosts: tenant.hosts });
  });

  test("sets its quotes' life and its default limits, and keeps what a change leaves out", async () => {
    const [admin, client] = [await desk.as('admin'), await newClient(desk, { AUD: '900' })];
    await admin.put('application/globalsettings', { quoteFirmSeconds: 12 });
    const defaultLimits = { singleConversion: '500', singlePayment: '500', hedging: '9000' };
    expect(
      (
        await admin.send('PUT', 'application/globalsettings', {
          defaultLimits: { ...defaultLimits, hedging: '1.001' },
        })
      ).status,
    ).toBe(400);
    expect(await admin.put('application/globalsettings', { defaultLimits })).toMatchObject({
      quoteFirmSeconds: 12,
      settlementCutOff: '16:00',
    });
    const { id: quoteId, expiresAt } = await quote(client.admin, '400');
    expect(new Date(expiresAt) - desk.clock.now()).toBe(12_000);
    await client.admin.post('trade/conversions', { quoteId, settlementType: 'eWallet' });
    await expect(convert(client.admin, '501', { settlementType: 'wireTransfer' })).rejects.toThrow(/limit/i);
  });
});
