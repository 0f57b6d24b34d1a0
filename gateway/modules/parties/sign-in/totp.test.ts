import { Secret } from 'otpauth';
import { expect, test } from 'vitest';
import { stepOfCode } from './totp.js';

const secret = Secret.fromUTF8('12345678901234567890').base32;
const at = (seconds) => new Date(seconds * 1000);

// RFC 6238, appendix B, SHA-1. A six-digit code is the last six of its eight.
test.each([
  [59, '94287082', 0x1],
  [1111111109, '07081804', 0x23523ec],
  [1111111111, '14050471', 0x23523ed],
  [1234567890, '89005924', 0x273ef07],
  [2000000000, '69279037', 0x3f940aa],
  [20000000000, '65353130', 0x27bc86aa],
])('at %i seconds the code is %s', (seconds, code, step) => {
  expect(stepOfCode(secret, code.slice(2), at(seconds))).toBe(step);
});

test('a code is good one step early or late, and no further', () => {
  const steps = [-60, -30, 30, 60].map((drift) => stepOfCode(secret, '005924', at(1234567890 + drift)));
  expect(steps).toEqual([undefined, 0x273ef07, 0x273ef07, undefined]);
});
