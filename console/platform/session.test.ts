import { TestScheduler } from 'rxjs/testing';
import { of } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { followWorkplaceEpic, newBuildEpic } from './epics/page';
import { migrate } from './persisted';
import { companyChosen, customerChosen, persisted } from './state/persisted';
import { sessionLoaded } from './state/session';

const [user, company] = [
  { id: 'u', name: 'Sam' },
  { id: 'c', name: 'Wattle' },
];
const tenant = {
  tenantSelectedCompany: company,
  companyChoseHistory: [company],
  clientType: 'recent',
  customerIdChoseHistory: ['k'],
};
const app = { authorized: true, user, language: 'zh-CN' };
const client = { selectedCompany: company };

describe('persisted state', () => {
  test.each([
    [1, { companyChoseHistory: [], clientType: 'all', customerIdChoseHistory: [] }],
    [2, { companyChoseHistory: [], clientType: 'all', customerIdChoseHistory: [] }],
    [3, { clientType: 'all', customerIdChoseHistory: [] }],
    [4, { customerIdChoseHistory: [] }],
    [5, {}],
  ])('of version %i loses only what later migrations clear', (version, cleared) => {
    const stored = version === 1 ? { authentication: app, company: client, tenant } : { app, client, tenant };
    expect(migrate({ version, ...stored })).toEqual({ app, client, tenant: { ...tenant, ...cleared } });
  });

  test('that is damaged keeps its good fields, and that a newer build wrote is dropped', () => {
    expect(migrate({ version: 5, app: { ...app, user: 7 }, client: [], tenant })).toMatchObject({
      app: { user: null, language: 'zh-CN' },
      tenant,
    });
    for (const stored of ['text', null, { version: 6, app, tenant }])
      expect(migrate(stored)).toEqual(migrate(undefined));
  });

  test('keeps the ten latest clients first, and customers latest last, each once', () => {
    const companies = [...'abcdefghijkc'].map((id) => companyChosen({ id, name: id }));
    const state = [...companies, ...[...'xyx'].map((id) => customerChosen(id))].reduce(
      persisted.reducer,
      undefined,
    );
    expect(state.tenant.companyChoseHistory.map(({ id }) => id).join('')).toBe('ckjihgfedb');
    expect(state.tenant.customerIdChoseHistory).toEqual(['y', 'x']);
  });

  test("forgets one user's clients when another signs in", () => {
    const after = (id) =>
      persisted.reducer({ app, client, tenant }, sessionLoaded({ profile: { id, name: id, company: null } }));
    expect([after('u').tenant, after('other').tenant]).toEqual([tenant, migrate(undefined).tenant]);
  });
});

test.each([
  ['301s', true, 1],
  ['299s', true, 0],
  ['301s', false, 0],
])('a tab hidden for %s, with a new build %s, reloads %i times', (away, isOutdated, expected) => {
  let reloads = 0;
  const scheduler = new TestScheduler((actual, wanted) => expect(actual).toEqual(wanted));
  scheduler.run(({ hot, expectObservable }) => {
    const page = {
      visible$: hot(`h ${away} v`, { h: false, v: true }),
      isOutdated: () => of(isOutdated),
      reload: () => reloads++,
    };
    expectObservable(newBuildEpic(of(), of(), { page, scheduler })).toBe('');
  });
  expect(reloads).toBe(expected);
});

test('the page loads afresh when its sign-in leaves a company or a product, and not when it gains a first company', () => {
  const opened = [];
  const at = (id, category = 'company') => ({
    session: { profile: { company: id && { id }, role: { category } } },
  });
  const services = {
    app: 'business',
    page: { open: (path) => opened.push(path) },
    credentials: { assignTo() {} },
  };
  followWorkplaceEpic(
    of(),
    of(at(null), at('a'), at('a'), at('b'), at(null, 'individual')),
    services,
  ).subscribe();
  expect(opened).toEqual(['/', '/individual/']);
});
