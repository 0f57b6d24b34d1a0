// Generated from the contracts: each field of each endpoint is given values that its schema refuses, and odd ones that it takes.
import { beforeAll, describe, expect, test } from 'vitest';
import { reaches } from '#shared/access/permissions';
import { ENDPOINTS, FEEDS } from '#shared/contracts';
import { useDesk } from '../support/desk';
import { inputFor, named, partsOf, pathsIn, sampleOf, send, withValue } from './samples';
import { busyClient, fingerprint, idsOf, REPEATABLE, tablesWith } from './world';

const AS_TEXT = [
  'x'.repeat(3000),
  "a\u0000'; --%_\\",
  '-1',
  '1e400',
  '9999-99-99',
  '999999999999.99',
  '0.00000001',
  '1970-01-01',
  '2199-12-31',
];
const AS_JSON = [undefined, null, { a: [] }, 1e300, 2 ** 31, -1.5, '\ud800', ...AS_TEXT];
const REFUSED_PER_FIELD = 3;

const desk = useDesk();
let client;
let staff;
let individual;
let tables;

beforeAll(async () => {
  client = await busyClient(desk);
  staff = await desk.as('admin');
  individual = await desk.as('individual');
  tables = await tablesWith(desk, 'tenant_id');
});

const isForIndividuals = (access) => access.every((permission) => permission.startsWith('HOME:'));
const callerFor = ({ access }) =>
  reaches(access, 'staff') ? staff : isForIndividuals(access) ? individual : client.admin;
const withInput = ENDPOINTS.filter((endpoint) => partsOf(endpoint).length > 0);

/** For each field, the input with each odd value in it, and the fields that the schema then faults. */
function variantsOf(endpoint, id?) {
  const input = inputFor(endpoint, { id });
  return partsOf(endpoint).flatMap((part) =>
    pathsIn(sampleOf(endpoint[part], { full: true }))
      .filter((path) => part === 'body' || path.length === 1)
      .map((path) =>
        (part === 'body' && !endpoint.uploads ? AS_JSON : AS_TEXT).map((value) => {
          const changed = withValue(input, [part, ...path], value);
          const issues =
            endpoint[part].safeParse(JSON.parse(JSON.stringify(changed[part]))).error?.issues ?? [];
          return { input: changed, faulted: issues.map((issue) => issue.path.join('.') || 'body') };
        }),
      ),
  );
}

describe('input that the contract refuses', () => {
  let before;
  beforeAll(async () => {
    // The sequencer numbers the outbox rows of the sign-ins in its own time.
    await desk.settle();
    before = await fingerprint(desk, tables);
  });

  test.each(named(withInput))('%s answers 400, names the field and changes nothing', async (_, endpoint) => {
    for (const [index, variants] of variantsOf(endpoint).entries()) {
      const refused = variants.filter((each) => each.faulted.length > 0);
      // Each field starts at another value, so that all are used without trying all everywhere.
      const chosen = new Set(
        refused.slice(0, REFUSED_PER_FIELD).map((_, n) => refused[(index + n * 4) % refused.length]),
      );
      for (const { input, faulted } of chosen) {
        const reply = await send(callerFor(endpoint), endpoint, input);
        expect(reply).toMatchObject({ status: 400, code: 'invalidInput' });
        expect(Object.keys(reply.errors)).toContain(faulted[0]);
      }
    }
    if (endpoint.body && !endpoint.uploads) {
      for (const body of ['{"broken', '[1]', '"text"']) {
        const reply = await send(callerFor(endpoint), endpoint, { ...inputFor(endpoint), body });
        expect(reply.status).toBe(400);
      }
    }
    expect(await fingerprint(desk, tables)).toEqual(before);
  });

  test.each(FEEDS)('the feed $name refuses a bad filter by name', async (feed) => {
    for (const filter of [{ limit: -1 }, { id: 'x' }, { sort: 'nothing' }]) {
      const { reply, socket } = await callerFor(feed).follow(feed.name, filter);
      socket.disconnect();
      expect(reply).toMatchObject({
        ok: false,
        code: 'invalidInput',
        detail: expect.stringContaining(Object.keys(filter)[0]),
      });
    }
  });
});

describe('odd input that the contract takes', () => {
  let ids;
  beforeAll(async () => void (ids = await idsOf(desk, client.id)));

  /** The first of the client's records that the endpoint knows, so that the odd values get past the look-up. */
  async function knownId(caller, endpoint) {
    for (const id of ids) {
      const { status } = await send(caller, endpoint, inputFor(endpoint, { id }));
      expect(status).toBeLessThan(500);
      if (status !== 404) return id;
    }
    return undefined;
  }

  // Reads come first, before the commands use the records up.
  const readsFirst = REPEATABLE.toSorted((one, other) => (other.method === 'GET') - (one.method === 'GET'));

  test.each(named(readsFirst))('%s never answers 500', async (_, endpoint) => {
    const callers = [
      reaches(endpoint.access, 'client') && client.admin,
      reaches(endpoint.access, 'staff') && staff,
    ];
    for (const caller of callers.filter(Boolean)) {
      const variants = variantsOf(endpoint, await knownId(caller, endpoint)).flat();
      for (const { input } of variants.filter((each) => each.faulted.length === 0)) {
        const { status } = await send(caller, endpoint, input);
        expect(status, JSON.stringify(input).slice(0, 400)).toBeLessThan(500);
      }
    }
  });
});
