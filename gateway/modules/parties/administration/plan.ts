import type { Account } from '../identity/index.js';

/** What a second person is shown, and is bound to. */
export interface Effect {
  readonly summary: string;
  /** Those whom it concerns, who cannot approve it. */
  readonly subjectIds: string[];
  readonly gains: string[];
  readonly losses: string[];
}

export interface Newcomer extends Pick<
  Account,
  'name' | 'username' | 'email' | 'category' | 'roleId' | 'homeTenantId'
> {
  readonly roleName: string | null;
}

/** A change to someone's access that has passed its checks, and has not been made. */
export interface Plan {
  /** Absent when it gives nobody anything, so that one person may make it. */
  readonly effect?: Effect;
  /** Someone who has no account here until it is made. */
  readonly newcomer?: Newcomer;
  /** A newcomer's account gets this id. */
  apply(newId: string): Promise<void>;
}

export function difference(
  before: readonly string[],
  after: readonly string[],
): Pick<Effect, 'gains' | 'losses'> {
  return {
    gains: after.filter((each) => !before.includes(each)).sort(),
    losses: before.filter((each) => !after.includes(each)).sort(),
  };
}

export const inFull = ({ name, username, email }: Pick<Account, 'name' | 'username' | 'email'>) =>
  `${name} (${username}, ${email})`;
