import * as contract from '#shared/reports/statement';
import { companyActedFor } from '#gateway/platform/acting-for';
import { command, read, streamed } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { statementCsv } from './csv.js';
import { changeMailing, mailingOf, mailingsAhead, monthlyStatements } from './mailing.js';
import { paperOf } from './paper.js';
import { statementPdf } from './pdf.js';
import { linesOf, statementOf } from './statement.js';

export const clientStatements = (platform: Platform): Module => ({
  answers: [mailingsAhead],
  schedules: [monthlyStatements(platform)],
  routes: [
    read(contract.getClientStatement, async (context, { query }) =>
      statementOf(context, { ...query, companyId: await companyActedFor(context, query.companyId) }),
    ),
    // A long statement takes seconds to draw, so that waits until the transaction has ended.
    streamed(contract.downloadClientStatement, async (call, { query }) => {
      const { format, summary = false, language = call.actor.language } = query;
      const paper = await call.read(async (context) => {
        const asked = { ...query, companyId: await companyActedFor(context, query.companyId) };
        const lines = await linesOf(context, asked, language, contract.MAX_STATEMENT_LINES[format]);
        return paperOf(await statementOf(context, asked), lines, query, await tenantOf(context), language);
      });
      return format === 'pdf' ? statementPdf(paper) : statementCsv(paper, summary);
    }),
    read(contract.getStatementMailing, mailingOf),
    command(contract.setStatementMailing, (context, { body }) => changeMailing(context, body)),
  ],
});
