import type { Factor } from '#shared/modules/parties/identity/contract';
import type { Language } from '#shared/text/language';
import type { TableOf } from '#gateway/platform/db/tables';

export type Purpose = 'email' | 'phone' | 'signIn' | 'codeFactor' | 'authApp' | 'reset';

export interface Challenge {
  readonly userId: string;
  readonly purpose: Purpose;
  /** What answering it proves: an address, a number, a factor's name, or an authenticator's sealed secret. */
  readonly target: string;
  readonly digest: string;
  readonly guesses: number;
  readonly expiresAt: Date;
}

export interface SecondFactor {
  readonly userId: string;
  readonly factor: Factor;
  readonly isDefault: boolean;
  readonly sealedSecret: string | null;
  /** The time step of the last authenticator code that was accepted. */
  readonly lastStep: number | null;
}

export interface AccountMessage {
  readonly id: string;
  readonly channel: 'email' | 'sms';
  readonly recipient: string;
  readonly subject: string;
  readonly body: string;
  readonly linkPath: string | null;
  readonly language: Language;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    attempts: TableOf<{ kind: string; subject: string; at: Date }>;
    challenges: TableOf<Challenge>;
    secondFactors: TableOf<SecondFactor>;
    recoveryCodes: TableOf<{ userId: string; digest: string }>;
    singleSignOnLinks: TableOf<{ userId: string; issuer: string; subject: string }>;
    accountMessages: TableOf<AccountMessage>;
  }
}
