// The tenant's own copy of its regulator's XSD, which only reporting entities are given.
import { regimeIn, type Regime } from '#shared/modules/compliance/due-diligence/regime';
import { regulatoryRefusals } from '#shared/modules/services/regulatory/transfer';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import type { FileContent } from '#gateway/platform/files/file';
import { readInWorker } from '#gateway/platform/files/in-worker';
import { tenantOf } from '../../parties/tenants/index.js';
import { lockReporting } from './store.js';
import type { Problem, Schema } from './xsd.js';

interface StoredSchema extends Schema {
  readonly regime: Regime;
  readonly uploadedBy: string;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    reportSchemas: TableOf<StoredSchema, 'files'>;
  }
}

const SCRIPT = 'gateway/modules/services/regulatory/xsd-worker.js';
const ROOTS = { ifti: 'ifti-draList', ptr: 'report' };

export function readSchema([first, ...others]: readonly FileContent[], regime: Regime): Promise<Schema> {
  if (!first) throw new Error('An upload has at least one file');
  return readInWorker(
    SCRIPT,
    { ...first, name: 'The schema' },
    { root: ROOTS[regime], name: first.name, others },
  );
}

export const problemsIn = (report: FileContent, { files }: Schema) =>
  readInWorker<Problem[]>(SCRIPT, report, { files });

export const findSchema = ({ tx }: ReadContext, regime: Regime): Promise<StoredSchema | undefined> =>
  tx.selectFrom('reportSchemas').selectAll().where('regime', '=', regime).executeTakeFirst();

export const summaryOf = ({ files, uncheckedAssertions, uploadedBy, createdAt }: StoredSchema) => ({
  fileNames: files.map(({ name }) => name),
  uncheckedAssertions,
  uploadedBy,
  creationTime: createdAt.toISOString(),
});

export async function removeSchema(context: CommandContext, regime: Regime): Promise<null> {
  await lockReporting(context);
  const before = await context.tx
    .deleteFrom('reportSchemas')
    .where('regime', '=', regime)
    .returningAll()
    .executeTakeFirst();
  if (before)
    context.changed({ type: 'reportSchema.removed', id: regime, staffOnly: true, before: summaryOf(before) });
  return null;
}

export async function saveSchema(context: CommandContext, regime: Regime, schema: Schema) {
  if (regimeIn((await tenantOf(context)).countryCode) !== regime)
    throw regulatoryRefusals.regimeDoesNotApply();
  await removeSchema(context, regime);
  const stored = { ...schema, regime, uploadedBy: context.actor.name, createdAt: context.now };
  await context.tx
    .insertInto('reportSchemas')
    .values({ ...stored, files: JSON.stringify(stored.files) })
    .execute();
  context.changed({ type: 'reportSchema.uploaded', id: regime, staffOnly: true, after: summaryOf(stored) });
  return summaryOf(stored);
}
