import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ReadingTurns } from './reading-turns.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Each file is named for its tenant and its sender, or is the gateway's own if its name begins with a dash. */
function readAll(names, seconds) {
  const [turns, begun, refused] = [new ReadingTurns(), [], []];
  const state = { begun, refused, reading: 0, most: 0 };
  for (const name of names)
    void turns
      .take(name[0] === '-' ? undefined : { tenantId: name[0], party: name[1] }, async () => {
        begun.push(name);
        state.most = Math.max(state.most, ++state.reading);
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
        state.reading--;
        if (name.endsWith('!')) throw new Error('Unreadable');
      })
      .catch((error) => refused.push(`${name} ${error.code ?? error.message}`));
  return state;
}
const numbered = (prefix, length) => Array.from({ length }, (_, at) => prefix + (at + 1));

test('two files are read at once, and tenants and senders take turns, also after a bad file', async () => {
  const state = readAll(['Ha1!', 'Ha2', 'Ha3', 'Hb1', 'Hb2', 'Hc1', 'Kx1'], 1);
  await vi.runAllTimersAsync();
  expect(state).toMatchObject({
    begun: ['Ha1!', 'Hb1', 'Hc1', 'Kx1', 'Ha2', 'Hb2', 'Ha3'],
    refused: ['Ha1! Unreadable'],
    most: 2,
  });
});

test("a sender's twelfth file is refused at once, and takes no other's place", async () => {
  const state = readAll([...numbered('Ha', 12), 'Hb1'], 1);
  await vi.advanceTimersByTimeAsync(0);
  expect(state).toMatchObject({ begun: ['Ha1', 'Hb1'], refused: ['Ha12 tooManyUploads'] });
  await vi.runAllTimersAsync();
  expect(state.begun).toHaveLength(12);
});

test("once thirty wait, only a sender's first file is let in, up to sixty", async () => {
  const firsts = [...'abcdefghijklmnopqrstuvwxyzABCDE'].map((party) => `K${party}1`);
  const state = readAll([...numbered('Ha', 11), ...numbered('Hb', 11), ...numbered('Hc', 11), ...firsts], 1);
  await vi.runAllTimersAsync();
  expect([state.refused, state.begun.length]).toEqual([['Hc11 tooManyUploads', 'KE1 tooManyUploads'], 62]);
});

test("an upload waits for a minute at most, and the gateway's own files for as long as it takes", async () => {
  const state = readAll([...numbered('Ha', 6), ...numbered('-', 12)], 14);
  await vi.runAllTimersAsync();
  expect([state.refused, state.begun.length]).toEqual([['Ha6 tooManyUploads'], 17]);
});
