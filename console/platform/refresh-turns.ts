const SPENT_FOR_MS = 10_000;
const RETRY_MS = 50;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Spends the refresh token that `due` names, if it names one, in only one of the browser's tabs. A tab can see
 * another's write to local storage late, so the token's lock is kept for a while after its use. A tab that finds
 * the lock taken waits for the newer token to show.
 */
export async function spendOnce(
  due: () => string | undefined,
  spend: (token: string) => Promise<void>,
): Promise<void> {
  // Web locks exist only on HTTPS and localhost. Elsewhere, at least this tab's own calls take turns.
  if (!window.isSecureContext) {
    const turn = async () => {
      const token = due();
      if (token) await spend(token);
    };
    await (lastTurn = lastTurn.then(turn, turn));
    return;
  }
  for (let token = due(); token; token = due()) {
    if (await trySpending(token, spend)) return;
    await pause(RETRY_MS);
  }
}

function trySpending(token: string, spend: (token: string) => Promise<void>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    navigator.locks
      .request(`refresh.${token}`, { ifAvailable: true }, async (lock) => {
        if (lock) await spend(token);
        resolve(lock !== null);
        if (lock) await pause(SPENT_FOR_MS);
      })
      .catch(reject);
  });
}
