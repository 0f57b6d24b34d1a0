import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/money/credit/contract';
import { parseMoney } from '#shared/money/money';
import { companyActedFor } from '#gateway/platform/acting-for';
import { findRow } from '#gateway/platform/feeds/selection';
import {
  command,
  commandOn,
  preparedCommand,
  preparedRead,
  read,
  readList,
  readOne,
} from '#gateway/platform/http/route';
import { sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { planDrawdown } from './commands/draw.js';
import { checkFacilities, importFacilities, receiveFacilities } from './commands/import.js';
import { loansToService, repayLoan, serviceLoan } from './commands/repay.js';
import { decideLimits, freezeFacility, setFacility, setMargin } from './commands/terms.js';
import type { Facility } from './facility.js';
import { facilityRows, loanRows, presentDebt, summaryOf } from './queries.js';
import { statementOf, statementPdf } from './statement.js';
import { facilities, loanIdOf } from './store.js';

export { costOfDrawdown, drawDown, planDrawdown, type DrawRequest } from './commands/draw.js';
export { lockAccrued, repayDrawdown, repayLoan, serviceLoan, unwindDrawdown } from './commands/repay.js';
export { callInLoans, extendLoan, stopCharging, watchDrawdown } from './commands/reschedule.js';
export { decideLimits, minorIn, setFacility } from './commands/terms.js';
export { totalOwedOn } from './loan.js';
export { OWED_SQL } from './queries.js';
export { openLoansOf } from './store.js';

const marginOf = ({ marginPercent, timeline }: Facility) => ({ marginPercent, version: timeline.length });

const facilityRoutes = [
  readList(facilityRows, contract.listFacilities),
  readOne(facilityRows, contract.getFacility),
  commandOn(facilityRows, contract.setFacility, (context, { params, body }) =>
    setFacility(context, params.id, body),
  ),
  commandOn(facilityRows, contract.freezeFacility, (context, { params, body }) =>
    freezeFacility(context, params.id, body),
  ),
  command(contract.decideLimits, (context, { body }) => decideLimits(context, body)),
  read(contract.getCreditMargin, (context, { params }) => facilities.get(context, params.id).then(marginOf)),
  command(contract.setCreditMargin, (context, { params, body }) =>
    setMargin(context, params.id, body.marginPercent, body.expectedVersion).then(marginOf),
  ),
  preparedRead(contract.previewFacilityImport, receiveFacilities, checkFacilities),
  preparedCommand(contract.importFacilities, receiveFacilities, importFacilities),
  read(contract.getCreditSummary, summaryOf),
  read(contract.getLoanSummary, summaryOf),
  read(contract.getTotalPrincipal, async (context, { params }) => {
    const { currencyCode, used } = await findRow(context, facilityRows, params.id);
    return { currencyCode, totalPrincipal: used };
  }),
];

const loanRoutes = [
  readList(loanRows, contract.listLoans),
  readOne(loanRows, contract.getLoan),
  read(contract.getLoanOfConversion, async (context, { params }) => {
    const id = await loanIdOf(context, params.id);
    if (id === undefined) throw refusals.notFound();
    return findRow(context, loanRows, id);
  }),
  read(contract.getLoanStatement, (context, { params }) => statementOf(context, params.id)),
  read(contract.downloadLoanStatement, (context, { params }) => statementPdf(context, params.id)),
  read(contract.previewDrawdown, async (context, { query }) => {
    const companyId = await companyActedFor(context, query.companyId);
    const { debt, maxTenorWeeks } = await planDrawdown(context, {
      ...query,
      companyId,
      amount: parseMoney(query.amount, query.currencyCode),
    });
    return { ...presentDebt(debt), maxTenorWeeks };
  }),
  commandOn(loanRows, contract.repayLoan, (context, { params, body }) => repayLoan(context, params.id, body)),
];

export const creditModule: Module = {
  feeds: [facilityRows, loanRows],
  routes: [...facilityRoutes, ...loanRoutes],
  schedules: [sweep('service loans', 30_000, loansToService, serviceLoan)],
};
