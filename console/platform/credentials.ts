import type { Tokens } from '#shared/modules/parties/identity/contract';
import type { AppName } from './app-name';
import { randomId, readStored, writeStored } from './storage';

export interface StoredTokens extends Tokens {
  readonly expiresAtMs: number;
}

const pointerOf = (app: AppName) => `authentication.current.${app}`;

/**
 * The tokens of this tab's sign-in, in local storage. A new tab joins the app's latest sign-in and then keeps to
 * it, so that windows side by side can be different users.
 */
export class Credentials {
  private signInId: string | undefined;

  constructor(private readonly app: AppName) {
    this.signInId =
      readStored<string>(sessionStorage, pointerOf(app)) ?? readStored<string>(localStorage, pointerOf(app));
    writeStored(sessionStorage, pointerOf(app), this.signInId);
  }

  get key(): string {
    return `authentication.${this.signInId}`;
  }

  get tokens(): StoredTokens | undefined {
    return readStored<StoredTokens>(localStorage, this.key);
  }

  /** Shared between tabs, so that work in one keeps the others signed in. */
  get lastActiveMs(): number {
    return readStored<number>(localStorage, `${this.key}.active`) ?? 0;
  }

  markActive(): void {
    if (this.tokens) writeStored(localStorage, `${this.key}.active`, Date.now());
  }

  begin(tokens: Tokens): void {
    this.signInId = randomId();
    this.renew(tokens);
    this.markActive();
  }

  /** Makes this the sign-in of the app where the user belongs, which is another when they came by the wrong page. */
  assignTo(app: AppName): void {
    for (const storage of [sessionStorage, localStorage]) writeStored(storage, pointerOf(app), this.signInId);
  }

  /** This tab lets go of its sign-in, which carries on in any others. */
  leave(): void {
    this.signInId = 'none';
    writeStored(sessionStorage, pointerOf(this.app), this.signInId);
  }

  renew(tokens: Tokens): void {
    writeStored(localStorage, this.key, { ...tokens, expiresAtMs: Date.now() + tokens.expire * 1000 });
  }

  forget(): void {
    localStorage.removeItem(this.key);
    localStorage.removeItem(`${this.key}.active`);
  }
}
