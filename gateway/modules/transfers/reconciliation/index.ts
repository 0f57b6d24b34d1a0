import type { ParsedFilterOf } from '#shared/contract/feed';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/transfers/reconciliation/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { Runner } from '#gateway/platform/commands/runner';
import { findRow } from '#gateway/platform/feeds/selection';
import type { FileContent } from '#gateway/platform/files/file';
import { command, commandOn, confidential, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { capitalAccounts } from '../capital-accounts/index.js';
import { readingFor, readStatementFiles } from '../statements/index.js';
import { accountRows } from './agreement.js';
import { answers } from './answers.js';
import { receiveByHand, workLines } from './explaining/lines.js';
import { approveImport, importStatements, LINES_ADDED, rejectImport } from './importing/imports.js';
import { matchAutomatically } from './matching/automatic.js';
import { approveMatch, commentOnMatch, rejectMatch, unmatch } from './matching/decide.js';
import { proposeOpening } from './matching/opening.js';
import { proposeExplanation, proposeMatch } from './matching/propose.js';
import { ageingOf, entryRows, importRows, lineRows, matchRows } from './queries.js';
import { passOnOrigin } from './retold.js';
import { tryWaitingAgain } from './store.js';
import { candidatesForCredit, candidatesForLine, suggestionsFor } from './suggestions.js';

export { describedEntries } from './entries.js';
export { compareWithBanks } from './agreement.js';
export { receiveCreditNotice } from './explaining/notices.js';
export { approveMatch } from './matching/decide.js';
export { proposeMatch } from './matching/propose.js';
export { filedPayments } from './questions.js';

const ASKED_AGAIN = 'reconciliation.asked';

/** Statements that come straight from a bank. One is offered again until it is acknowledged. */
export interface StatementSource {
  waiting(tenantId: string): Promise<{ id: string; file: FileContent }[]>;
  acknowledge(tenantId: string, id: string): Promise<void>;
}

/** Reading a file again adds nothing, so it is safe to repeat after a crash. */
export async function takeBankStatement(runner: Runner, tenantId: string, file: FileContent): Promise<void> {
  const statements = await readStatementFiles(
    [file],
    await runner.read(tenantId, SYSTEM, (context) => readingFor(context, {})),
  );
  await runner.runAsSystem(tenantId, 'import bank statement', (context) =>
    importStatements(context, statements),
  );
}

const discrepancyRows = {
  ...matchRows,
  query: (...[tx, filter, ...reader]: Parameters<typeof matchRows.query>) =>
    matchRows.query(
      tx,
      { daysApart: 1, ...filter, status: ['matched'] } satisfies ParsedFilterOf<typeof contract.matchesFeed>,
      ...reader,
    ),
};

const routes = [
  readList(importRows, contract.listImports),
  // The file is read before any transaction begins.
  confidential(contract.importStatements, async (call, { files, query }) => {
    // A visitor has their home id here, and could then approve their own upload under the other.
    if (call.tenantId !== call.actor.tenantId) throw refusals.noPermission();
    const statements = await readStatementFiles(
      files,
      await call.read((context) => readingFor(context, query)),
    );
    return call.run(async (context) =>
      findRow(context, importRows, (await importStatements(context, statements, query.accountId)).id),
    );
  }),
  commandOn(importRows, contract.approveImport, (context, { params }) => approveImport(context, params.id)),
  commandOn(importRows, contract.rejectImport, (context, { params, body }) =>
    rejectImport(context, params.id, body.reason),
  ),

  readList(lineRows, contract.listBankLines),
  readList(entryRows, contract.listBookEntries),
  read(contract.listSuggestions, (context, { params }) => suggestionsFor(context, params.id)),
  read(contract.listLineCandidates, (context, { params }) => candidatesForLine(context, params.id)),
  read(contract.listSuspenseCandidates, (context, { params }) => candidatesForCredit(context, params.id)),
  command(contract.receiveLine, (context, { params }) => receiveByHand(context, params.id)),

  readList(matchRows, contract.listMatches),
  readList(discrepancyRows, contract.listTimeDiscrepancies),
  read(contract.getAgeing, ageingOf),
  command(contract.reconcile, async (context) => {
    const matched = await matchAutomatically(context);
    await tryWaitingAgain(context);
    context.changed({ type: ASKED_AGAIN, id: context.tenantId, staffOnly: true });
    return { matched };
  }),
  readList(accountRows, contract.listAgreements),
  commandOn(matchRows, contract.proposeOpeningBalance, (context, { body }) => proposeOpening(context, body)),
  commandOn(matchRows, contract.explainSuspense, (context, { params, body }) =>
    proposeExplanation(context, params.id, body),
  ),
  commandOn(matchRows, contract.proposeMatch, (context, { body }) => proposeMatch(context, body)),
  commandOn(
    matchRows,
    contract.updateMatch,
    async (context, { params, body: { expectedVersion, ...body } }) => {
      await rejectMatch(context, params.id, { comment: 'Replaced by another', expectedVersion });
      return proposeMatch(context, body);
    },
  ),
  commandOn(matchRows, contract.commentOnMatch, (context, { params, body }) =>
    commentOnMatch(context, params.id, body),
  ),
  commandOn(matchRows, contract.approveMatch, (context, { params, body }) =>
    approveMatch(context, params.id, body),
  ),
  commandOn(matchRows, contract.rejectMatch, (context, { params, body }) =>
    rejectMatch(context, params.id, body),
  ),
  commandOn(matchRows, contract.unmatch, (context, { params, body }) => unmatch(context, params.id, body)),
];

export function reconciliationModule(source: StatementSource | undefined): Module {
  async function reconcile(runner: Runner, tenantId: string): Promise<void> {
    if ((await runner.read(tenantId, SYSTEM, capitalAccounts)).length === 0) return;
    for (const { id, file } of (await source?.waiting(tenantId)) ?? []) {
      await takeBankStatement(runner, tenantId, file);
      await source?.acknowledge(tenantId, id);
    }
    await workLines(runner, tenantId);
  }
  return {
    routes,
    answers,
    feeds: [importRows, lineRows, entryRows, matchRows, accountRows],
    jobs: [
      {
        name: 'work statement lines',
        queue: 'bulk',
        on: [LINES_ADDED, ASKED_AGAIN],
        perform: workLines,
      },
      passOnOrigin,
    ],
    schedules: [{ name: 'reconcile', everyMs: 15_000, run: reconcile }],
  };
}
