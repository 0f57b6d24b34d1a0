import { hashSync } from '@node-rs/argon2';

/** Of the demo's password. A hash carries its own cost, and at the real one the tests' sign-ins would take minutes. */
export const QUICK_HASH = hashSync('Demo-pass-1', { memoryCost: 8, timeCost: 1 });
