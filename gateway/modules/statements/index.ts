import { previewStatements } from '#shared/statements/contract';
import { readInWorker } from '#gateway/platform/files/in-worker';
import { read } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { tenantOf } from '../tenants/index.js';
import { check, type Statement } from './statement.js';

export const statementsModule: Module = {
  routes: [
    read(previewStatements, async (context, { files, query }) => {
      const reading = {
        dateOrder: query.dateOrder,
        currencyCode: query.currencyCode ?? (await tenantOf(context)).baseCurrency,
      };
      const statements = [];
      for (const { name: fileName, content: bytes } of files) {
        const found = await readInWorker<Statement[]>('gateway/modules/statements/read-worker.js', fileName, {
          bytes,
          reading,
        });
        for (const statement of found) statements.push({ fileName, ...statement });
      }
      return check(statements);
    }),
  ],
};
