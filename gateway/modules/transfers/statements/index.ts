import { previewStatements } from '#shared/modules/transfers/statements/contract';
import type { FileContent } from '#gateway/platform/files/file';
import { readInWorker } from '#gateway/platform/files/in-worker';
import { confidential } from '#gateway/platform/http/route';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Module } from '#gateway/platform/module';
import { getCapitalAccount } from '../capital-accounts/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import type { TableReading } from './formats/table-layout.js';
import { check, type Statement } from './statement.js';

/** How to read a spreadsheet: by what was asked, then by what its account has saved. */
export async function readingFor(
  context: ReadContext,
  asked: Partial<TableReading> & { accountId?: string },
): Promise<TableReading> {
  const account = asked.accountId ? await getCapitalAccount(context, asked.accountId) : undefined;
  return {
    columns: account?.columns,
    dateOrder: asked.dateOrder ?? account?.dateOrder ?? undefined,
    currencyCode: account?.currency ?? asked.currencyCode ?? (await tenantOf(context)).baseCurrency,
  };
}

export async function readStatementFiles(files: readonly FileContent[], reading: TableReading) {
  const statements = [];
  for (const file of files) {
    const script = 'gateway/modules/transfers/statements/read-worker.js';
    for (const statement of await readInWorker<Statement[]>(script, file, { reading }))
      statements.push({ fileName: file.name, ...statement });
  }
  return check(statements);
}

export const statementsModule: Module = {
  routes: [
    confidential(previewStatements, async (call, { files, query }) =>
      readStatementFiles(files, await call.read((context) => readingFor(context, query))),
    ),
  ],
};
