// Checks an audit pack. It reads that file, and no setting, key or database.
import fs from 'node:fs/promises';
import { groupDigits } from '#shared/money/money';
import { nameOfMonth } from '#shared/reports/month-end';
import { causeOf, OperatorError } from '../platform/operator-error.js';
import { checkPack, MOST_PACK_MB, Unopenable } from '../reports/month-end/index.js';

/** A pack's text is anyone's, and must not be able to move the cursor or write a line of its own. */
const printable = (text: string) => text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, ' ');

async function contentOf(file: string): Promise<Buffer> {
  const stats = await fs.stat(file).catch((error: NodeJS.ErrnoException) => {
    throw new Unopenable(error.code === 'ENOENT' ? 'there is no such file' : causeOf(error));
  });
  if (!stats.isFile()) throw new Unopenable('it is not a file. Name the zip file itself');
  if (stats.size > MOST_PACK_MB * 1024 * 1024)
    throw new Unopenable(`it is over ${MOST_PACK_MB} MB, which no pack is`);
  return fs.readFile(file).catch((error: unknown) => {
    throw new Unopenable(causeOf(error));
  });
}

export async function verifyPack(file: string, expected: string | undefined): Promise<void> {
  const { facts, profit, sha256, fingerprint, problems } = await contentOf(file)
    .then((content) => checkPack(content, expected))
    .catch((error: unknown) => {
      if (!(error instanceof Unopenable)) throw error;
      throw new OperatorError(printable(`${file} cannot be checked: ${error.message}.`));
    });
  const lines = [
    facts &&
      `${facts.tenant}, ${nameOfMonth(facts.month)}, closed by ${facts.closedBy} at ${facts.closedAt}.`,
    `SHA-256 of the file:  ${sha256}`,
    fingerprint && `Fingerprint of its key: ${fingerprint}`,
    facts && `Audit chain at entry ${facts.audit.position}: ${facts.audit.hash}`,
  ];
  if (problems.length > 0 || !facts || profit === undefined) {
    process.exitCode = 1;
    lines.push('', ...problems, '', 'The pack does not verify.');
  } else
    lines.push(
      ...facts.warnings.map((warning) => `Acknowledged: ${warning}`),
      '',
      `The pack verifies. Its signature holds, and its valuations, general ledger and profit of ${groupDigits(profit)} ${facts.currencyCode} follow from its own markets, deals and journals.`,
      expected
        ? 'Its key is the one expected.'
        : 'Anyone can make a key. Compare this fingerprint with the one under Month end, or give that as --fingerprint.',
    );
  for (const line of lines) if (line !== undefined) console.log(printable(line));
}
