import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { COMPONENT_TYPES } from '#shared/modules/compliance/onboarding/form';
import { useDesk } from '../../support/desk';
import { filesOf, PDF } from '../../support/uploads';
import { messagesTo, newApplicant, newRegistrant, roleIdOf, tokenSentTo } from '../../support/people';

const desk = useDesk();
const PATH = 'company/applications';
const staff = (name) => desk.as(name);
const handle = async (who, { id }, action, comment = 'Checked') =>
  (await (who.send ? who : await staff(who))).send('PUT', `${PATH}/internalhandle/${id}`, {
    action,
    comment,
  });
const rate = async ({ id }, riskRating) =>
  (await staff('compliance')).put(`${PATH}/compliancesetting/${id}`, { riskRating });
const submit = (user, { id, contents }) =>
  user.send('PUT', `${PATH}/handle/${id}`, { action: 'submit', contents });
let brn = 10_000_000;

/** A complete Hong Kong business application, not yet submitted. */
async function filled(
  user,
  { legalName = `Lumen ${randomUUID().slice(0, 8)} Limited`, owner = {}, email = user.email } = {},
) {
  const { id } = await user.post(PATH, { schemaType: 'enterprise', countryCode: 'HK' });
  const upload = async (sectionKey, componentKey) =>
    (
      await user.post(
        `${PATH}/upload/${id}?sectionKey=${sectionKey}&componentKey=${componentKey}`,
        filesOf({ 'scan.pdf': PDF }),
      )
    ).map((file) => file.id);
  const person = { givenNames: 'Robin', familyName: 'Vale' };
  const contents = {
    company: [
      {
        legalName,
        businessType: 'Private company',
        businessNumber: String(brn++),
        incorporationDate: '1962-03-03',
        industry: ['trade', 'retail', 'online'],
      },
    ],
    address: [{ street: '8 Quay Road', city: 'Wan Chai', state: 'Hong Kong Island' }],
    use: [
      {
        purposes: ['suppliers'],
        countries: ['CN'],
        monthlyVolume: '50000',
        paymentCycle: 'weekly',
        sourceOfFunds: 'revenue',
      },
    ],
    contact: [{ ...person, jobTitle: 'Director', email, phone: '+85251234567' }],
    owners: [
      {
        ...person,
        roles: ['director', 'owner'],
        share: '60',
        dateOfBirth: '1964-02-29',
        homeAddress: '2 Peak Road',
        residence: 'HK',
        idType: 'passport',
        idNumber: 'K1234567',
        idCountry: 'HK',
        idFiles: await upload('owners', 'idFiles'),
        ...owner,
      },
    ],
    documents: [{ registration: await upload('documents', 'registration') }],
    agreements: [{ terms: true, declaration: true }],
  };
  return { id, contents, legalName };
}

async function withCompliance(options?) {
  const user = await newApplicant(desk);
  const application = await filled(user, options);
  await submit(user, application);
  expect((await handle('sales', application, 'submit')).data.stage).toBe('complianceReview');
  return { user, application };
}

test('the six forms use every kind of component between them, with both languages everywhere', async () => {
  const user = await staff('sales');
  const forms = await Promise.all(
    (await user.get('company/applicationschemas')).map(({ id }) =>
      user.get(`company/applicationschemas/${id}`),
    ),
  );
  const [types, untranslated] = [new Set(), []];
  JSON.stringify(forms, (key, value) => {
    if (key === 'schema') for (const { type } of value) types.add(type);
    if (value?.['en-AU'] && !/\p{Script=Han}/u.test(value['zh-CN'])) untranslated.push(value['en-AU']);
    return value;
  });
  expect([forms.length, [...types].sort(), [...new Set(untranslated)]]).toEqual([
    6,
    [...COMPONENT_TYPES].sort(),
    ['ABN', 'ACN', 'NZBN'],
  ]);
  expect(
    execFileSync('pdftotext', ['-', '-'], {
      input: await user.get('company/applicationschemas/termsfile/enterprise-NZ'),
    }).toString(),
  ).toContain('New Zealand');
});

test('an applicant must be verified, and has one application at a time', async () => {
  const body = { schemaType: 'individual', countryCode: 'AU' };
  expect((await (await newRegistrant(desk)).send('POST', PATH, body)).code).toBe('emailNotVerified');
  expect((await (await newApplicant(desk, { category: 'individual' })).send('POST', PATH, body)).code).toBe(
    'phoneNotVerified',
  );
  const user = await newApplicant(desk);
  const replies = await Promise.all(
    [1, 2].map(() => user.send('POST', PATH, { ...body, schemaType: 'enterprise' })),
  );
  expect(replies.map((reply) => reply.code ?? reply.data.status).sort()).toEqual([
    'DRAFT',
    'applicationOpen',
  ]);
});

test("a person's form starts with the address and number that they verified, and nobody else's does", async () => {
  const user = await newApplicant(desk, { category: 'individual', phone: '+61491570157' });
  async function defaultsFor(caller) {
    const { id } = await caller.post(PATH, { schemaType: 'individual', countryCode: 'AU' });
    const [{ schema }] = (await caller.get(`${PATH}/schema/${id}`)).steps[0].sections;
    return ['email', 'phone'].map((key) => schema.find((each) => each.key === key).defaultValue);
  }
  expect(await defaultsFor(user)).toEqual([user.email, '+61491570157']);
  expect(await defaultsFor(await staff('sales'))).toEqual([undefined, undefined]);
});

test('a draft keeps unfinished answers, and submitting checks each against the form', async () => {
  const user = await newApplicant(desk);
  const { id, contents } = await filled(user);
  const [owner] = contents.owners;
  const bad = {
    ...contents,
    company: [
      {
        ...contents.company[0],
        legalName: '12345',
        businessNumber: '1',
        industry: ['trade', 'retail'],
        businessType: 'Cartel',
        smuggled: 'x',
      },
    ],
    owners: [{ ...owner, dateOfBirth: '2015-01-01', idFiles: contents.documents[0].registration }],
    contact: [{ ...contents.contact[0], phone: '+8521', givenNames: '' }],
    agreements: [{ terms: true }],
  };
  expect((await user.put(`${PATH}/${id}`, { contents: bad })).contents.company[0]).toEqual({
    ...bad.company[0],
    smuggled: undefined,
  });
  expect(
    Object.keys((await submit(user, { id })).errors).map((field) => field.replace(/^contents\.|\.0/g, '')),
  ).toEqual([
    'company.legalName',
    'company.businessType',
    'company.businessNumber',
    'company.industry',
    'contact.givenNames',
    'contact.phone',
    'owners.dateOfBirth',
    'owners.idFiles',
    'agreements.declaration',
  ]);
  expect((await submit(user, { id, contents: { ...contents, owners: [owner, owner] } })).errors).toEqual({
    'contents.owners': ['The shares come to more than 100%'],
  });
  expect((await submit(user, { id, contents })).data.status).toBe('PROCESSING');
  expect((await user.send('PUT', `${PATH}/${id}`, { contents: bad })).code).toBe('wrongStatus');
});

test("files are judged by content, and only the applicant and onboarding staff can fetch them or staff's evidence", async () => {
  const user = await newApplicant(desk);
  const { id, contents } = await filled(user);
  expect(
    (
      await user.send(
        'POST',
        `${PATH}/upload/${id}?sectionKey=owners&componentKey=idFiles`,
        filesOf({ 'id.pdf': '<script>alert(1)</script>' }),
      )
    ).code,
  ).toBe('wrongFileType');
  const sales = await staff('sales');
  const [note] = (await sales.post(`${PATH}/onboardaudit`, { applicationId: id, text: 'Register checked' }))
    .notes;
  const [evidence] = (
    await sales.post(`${PATH}/onboardaudit/upload/${note.id}`, filesOf({ 'extract.pdf': PDF }))
  ).notes[0].attachments;
  const callers = [user, sales, await newApplicant(desk), await staff('dealer')];
  const statuses = (fileId) =>
    Promise.all(
      callers.map(async (caller) => (await caller.send('GET', `${PATH}/filelink/${id}/${fileId}`)).status),
    );
  expect([await statuses(contents.owners[0].idFiles[0]), await statuses(evidence.id)]).toEqual([
    [200, 200, 404, 404],
    [404, 200, 404, 404],
  ]);
  expect((await (await staff('compliance')).send('DELETE', `${PATH}/onboardaudit/${note.id}`)).status).toBe(
    403,
  );
  expect(JSON.stringify(await user.get(`${PATH}/${id}`))).not.toContain('Register checked');
});

test('an application goes through sales, rework, revision and a senior manager, and becomes a company with its settings', async () => {
  const compliance = await staff('compliance');
  const { id: staffId } = await desk.user('compliance');
  const queues = Object.fromEntries(
    await Promise.all(
      [
        'forReview',
        'needYourWork',
        'needYourWatch',
        'awaitingFurtherInfo',
        'withSales',
        'revisionRequired',
        'needExtraApprove',
        'archive',
      ].map(async (queue) => [queue, await compliance.follow('applications', { queue, staffId })]),
    ),
  );
  const { user, application } = await withCompliance();
  const mine = await user.follow('myApplications');
  async function where() {
    await desk.settle();
    const holding = [];
    for (const [queue, feed] of Object.entries(queues))
      if ((await feed.rows()).some((row) => row.id === application.id)) holding.push(queue);
    return [(await user.get(`${PATH}/latest`)).status, ...holding];
  }
  expect(await where()).toEqual(['PROCESSING', 'forReview']);
  await handle('compliance', application, 'rework', 'Who are the other 40%?');
  expect(await where()).toEqual(['PROCESSING', 'needYourWatch', 'awaitingFurtherInfo', 'withSales']);
  expect((await mine.frames()).flatMap((frame) => frame.upserts)).toHaveLength(1);
  await handle('sales', application, 'revise', 'Please add the other owners');
  expect(await where()).toEqual(['REWORK', 'needYourWatch', 'revisionRequired']);
  expect((await messagesTo(desk, user.email))[0].body).toContain('Please add the other owners');
  await submit(user, application);
  await (await staff('sales')).put(`${PATH}/limitsetting/${application.id}`, { singlePayment: '50000' });
  await handle('sales', application, 'submit');
  expect(await where()).toEqual(['PROCESSING', 'forReview', 'needYourWork']);

  expect((await handle('admin', application, 'approve')).code).toBe('assignedToAnother');
  expect((await handle('compliance', application, 'approve')).code).toBe('complianceSettingsNeeded');
  expect((await rate(application, 'high')).declared).toMatchObject({
    industry: 'Retail: Online',
    expectedCountries: ['CN'],
  });
  expect((await handle('compliance', application, 'approve')).code).toBe('extraApprovalNeeded');
  await handle('compliance', application, 'extraApproval');
  expect(await where()).toEqual(['PROCESSING', 'needYourWatch', 'needExtraApprove']);
  await handle('senior', application, 'approve');
  const { companyId, companyStatus } = (await handle('compliance', application, 'approve', 'Internal remark'))
    .data;
  expect([companyStatus, ...(await where())]).toEqual(['pendingApproval', 'COMPLETED', 'archive']);
  expect((await user.send('GET', 'account/accounts/balances')).status).toBe(403);

  await compliance.put(`${PATH}/active/${application.id}`);
  expect((await messagesTo(desk, user.email))[0].subject).toContain('account is open');
  expect(JSON.stringify(await user.get(`${PATH}/latest`))).not.toMatch(/Internal remark|other 40|high/);
  expect(await user.get('company/contacts')).toMatchObject([
    { companyId, name: 'Robin Vale', isBeneficialOwner: true, isAuthorised: true, dateOfBirth: '1964-02-29' },
  ]);
  expect((await user.send('GET', 'payment/payments/preview?currencyCode=AUD&amount=50000.01')).code).toBe(
    'companyLimitExceeded',
  );
});

test('a listed owner stops approval until compliance clears the name, and the applicant sees nothing of it', async () => {
  const { user, application } = await withCompliance({
    owner: { givenNames: 'Tomas', familyName: 'Verano' },
  });
  const { alertId, screening } = await rate(application, 'low');
  expect([screening, (await handle('compliance', application, 'approve')).code]).toEqual([
    'held',
    'screeningUnresolved',
  ]);
  expect(JSON.stringify(await user.get(`${PATH}/${application.id}`))).not.toMatch(/held|screening|alert/i);
  const sales = await staff('sales');
  expect([
    await sales.get(`${PATH}?id=${application.id}`),
    await sales.get(`${PATH}?queue=watchlist`),
  ]).toMatchObject([[{ screening: 'notShown', alertId: null }], []]);
  await (
    await staff('compliance')
  ).put(`compliance/alerts/handle/${alertId}`, { action: 'pass', comment: 'Another person' });
  await desk.settle();
  expect((await handle('compliance', application, 'approve')).data.status).toBe('COMPLETED');
});

test('whoever prepared an application cannot approve it, and only its assignee can cancel it', async () => {
  const admin = await staff('admin');
  const application = await filled(admin, { email: 'someone@example.com' });
  expect(
    (
      await admin.send('PUT', `${PATH}/internalhandle/${application.id}`, {
        action: 'submit',
        contents: application.contents,
      })
    ).code,
  ).toBe('commentNeeded');
  await admin.put(`${PATH}/internalhandle/${application.id}`, {
    action: 'submit',
    contents: application.contents,
    comment: 'Met them',
  });
  await rate(application, 'low');
  expect([
    (await handle(admin, application, 'approve')).code,
    (await handle('compliance', application, 'cancel')).code,
  ]).toEqual(['preparerCannotApprove', 'onlyAssigneeCancels']);
  expect(
    (await admin.send('PUT', `${PATH}/assign/${application.id}`, { userId: (await desk.user('dealer')).id }))
      .code,
  ).toBe('cannotBeAssigned');
  await (await staff('compliance')).put(`${PATH}/assign/${application.id}`);
  expect((await handle('compliance', application, 'cancel')).data.status).toBe('CANCELLED');
});

test("an application that staff prepared is taken over by its contact's link once, or else invites them when the account opens", async () => {
  const sales = await staff('sales');
  const [contact, stranger] = [await newApplicant(desk), await newApplicant(desk)];
  const [revised, direct] = [
    await filled(sales, { email: contact.email }),
    await filled(sales, { email: 'owner@example.com' }),
  ];
  for (const { id, contents } of [revised, direct])
    await sales.put(`${PATH}/internalhandle/${id}`, { action: 'submit', contents, comment: 'Met them' });

  await handle('compliance', revised, 'revise', 'A clearer scan, please');
  const token = await tokenSentTo(desk, contact.email);
  const claim = async (user) => (await user.send('POST', `${PATH}/accept/token`, { token })).status;
  expect([await claim(stranger), await claim(contact), await claim(contact)]).toEqual([404, 200, 404]);
  await submit(contact, revised);
  expect(await sales.get(`${PATH}/${revised.id}`)).toMatchObject({
    stage: 'complianceReview',
    assigneeName: 'Carmen Ito',
  });

  await rate(direct, 'low');
  await (
    await staff('compliance')
  ).post('company/companies/onboarding', { applicationId: direct.id, comment: 'Fine' });
  await (await staff('compliance')).put(`${PATH}/active/${direct.id}`);
  expect((await messagesTo(desk, 'owner@example.com'))[0].body).toContain('/join-company');
});

async function preparedBy(employee, email) {
  const application = await filled(employee, { email, owner: { idNumber: 'H7654321' } });
  await employee.put(`${PATH}/internalhandle/${application.id}`, {
    action: 'submit',
    contents: application.contents,
    comment: 'Met them',
  });
  return application;
}

test("the preparer cannot give the extra approval either, and the audit log gets only the end of a document's number", async () => {
  const admin = await staff('admin');
  const application = await preparedBy(admin, 'risky@example.com');
  await rate(application, 'high');
  await handle('compliance', application, 'extraApproval');
  expect((await handle(admin, application, 'approve')).code).toBe('preparerCannotApprove');
  const log = JSON.stringify(await desk.query('select details from audit_log'));
  expect([log.includes('H7654321'), log.includes('•••321')]).toEqual([false, true]);
});

test('a contact with no account can be sent a new link, which replaces the old', async () => {
  const contact = await newApplicant(desk);
  const application = await preparedBy(await staff('sales'), contact.email);
  const tokens = [];
  for (const comment of ['A clearer scan, please', 'A reminder']) {
    await handle('compliance', application, 'revise', comment);
    tokens.push(await tokenSentTo(desk, contact.email));
  }
  const claim = async (token) => (await contact.send('POST', `${PATH}/accept/token`, { token })).status;
  expect([await claim(tokens[0]), await claim(tokens[1])]).toEqual([404, 200]);
});

test('opening the account leaves no failed job when staff have already added its contact', async () => {
  const [email, admin] = ['early@example.com', await staff('admin')];
  const application = await preparedBy(await staff('sales'), email);
  await rate(application, 'low');
  const { companyId } = (await handle('compliance', application, 'approve')).data;
  await admin.post('tenant/users/client', {
    companyId,
    name: 'Robin Vale',
    username: 'early.bird',
    email,
    roleId: await roleIdOf(desk, 'Admin'),
  });
  await (await staff('compliance')).put(`${PATH}/active/${application.id}`);
  await desk.settle();
  expect(await admin.get('application/jobs/parked')).toEqual([]);
});

test('a rejected name is barred for a year, however it is spelt and whoever applies', async () => {
  const { application } = await withCompliance({ legalName: 'Kestrel & Finch Limited' });
  await handle('compliance', application, 'reject');
  const other = await newApplicant(desk);
  const again = await filled(other, { legalName: 'KESTREL AND FINCH LTD.' });
  expect(await submit(other, again)).toMatchObject({
    code: 'reapplyBarred',
    detail: expect.stringContaining('2027-06-16'),
  });
  await desk.advanceTo('2027-06-15T14:00:00Z');
  expect((await submit(await desk.as(other.username), again)).data.status).toBe('PROCESSING');
});

test('answers from a window that has fallen behind are neither saved nor submitted', async () => {
  const user = await newApplicant(desk);
  const { id, contents } = await filled(user);
  const { version: expectedVersion } = await user.get(`${PATH}/${id}`);
  const halfDone = {
    company: [{ legalName: 'Lum', businessNumber: '12', incorporationDate: '20261-01-01' }],
  };
  const saved = await user.put(`${PATH}/${id}`, { contents: halfDone, expectedVersion });
  expect(saved).toMatchObject({ contents: halfDone, version: expectedVersion + 1 });

  const late = [
    await user.send('PUT', `${PATH}/${id}`, { contents, expectedVersion }),
    await user.send('PUT', `${PATH}/handle/${id}`, { action: 'submit', contents, expectedVersion }),
  ];
  expect(late.map(({ code }) => code)).toEqual(['changedSinceRead', 'changedSinceRead']);
  expect((await user.get(`${PATH}/${id}`)).contents).toMatchObject(halfDone);
});
