import { expect } from 'vitest';

/** Each status finds just the rows that show it, and a reference, in any case, finds its own. Gives the rows. */
export async function expectFiltersAgree(caller, path, statuses) {
  const idsFor = async (filter) => (await caller.get(`${path}?limit=10000&${filter}`)).map(({ id }) => id);
  const rows = await caller.get(`${path}?limit=10000`);
  for (const status of statuses)
    expect(await idsFor(`status=${status}`), status).toEqual(
      rows.filter((row) => row.status === status).map(({ id }) => id),
    );
  expect(await idsFor(`search=${rows[0].referenceNo.toLowerCase()}`)).toEqual([rows[0].id]);
  return rows;
}
