import { downloadClientStatement, getClientStatement, MAX_STATEMENT_LINES } from '#shared/reports/statement';
import { companyActedFor } from '#gateway/platform/acting-for';
import { read, streamed } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { statementCsv } from './csv.js';
import { paperOf } from './paper.js';
import { statementPdf } from './pdf.js';
import { linesOf, statementOf } from './statement.js';

export const clientStatements: Module = {
  routes: [
    read(getClientStatement, async (context, { query }) =>
      statementOf(context, { ...query, companyId: await companyActedFor(context, query.companyId) }),
    ),
    // A long statement takes seconds to draw, so that waits until the transaction has ended.
    streamed(downloadClientStatement, async (call, { query }) => {
      const { format, language = call.actor.language } = query;
      const paper = await call.read(async (context) => {
        const asked = { ...query, companyId: await companyActedFor(context, query.companyId) };
        const lines = await linesOf(context, asked, language, MAX_STATEMENT_LINES[format]);
        return paperOf(await statementOf(context, asked), lines, query, await tenantOf(context), language);
      });
      return format === 'pdf' ? statementPdf(paper) : statementCsv(paper);
    }),
  ],
};
