import * as contract from '#shared/modules/compliance/monitoring/contract';
import * as matters from '#shared/modules/compliance/monitoring/matters';
import * as rules from '#shared/modules/compliance/monitoring/rules';
import { commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { decideAlert, decideFinding } from './commands/decide.js';
import { answerEnquiry, attach, changeOwner, commentOnAlert, fileOfAlert } from './commands/discuss.js';
import { handleMatter, matterRows, recordMatter } from './matters.js';
import { recentFlowsOf } from './movements.js';
import { alertRows, enquiryRows, ruleRows, ruleVersionRows, runRows } from './queries.js';
import { startRunNow } from './rescreen.js';
import { backtest } from './rules/backtest.js';
import { createRule, updateRule } from './rules/store.js';
import { alerts } from './store.js';

export const routes = [
  readList(alertRows, contract.listAlerts),
  readOne(alertRows, contract.getAlert),
  read(contract.getAlertFlows, async (context, { params }) =>
    recentFlowsOf(context, (await alerts.get(context, params.id)).companyId),
  ),
  read(contract.downloadAlertFile, (context, { params }) => fileOfAlert(context, params, 'compliance')),
  commandOn(alertRows, contract.decideAlert, (context, { params, body }) =>
    decideAlert(context, params.id, body),
  ),
  commandOn(alertRows, contract.markFinding, (context, { params, body }) =>
    decideFinding(context, params.id, body),
  ),
  commandOn(alertRows, contract.commentOnAlert, (context, { params, body }) =>
    commentOnAlert(context, params.id, body.comment),
  ),
  commandOn(alertRows, contract.setAlertOwner, (context, { params, body }) =>
    changeOwner(context, params.id, body),
  ),
  commandOn(alertRows, contract.attachToAlert, (context, { params, files }) =>
    attach(context, params.id, files, 'compliance'),
  ),

  readList(enquiryRows, contract.listEnquiries),
  read(contract.downloadEnquiryFile, (context, { params }) => fileOfAlert(context, params, 'sales')),
  commandOn(enquiryRows, contract.answerEnquiry, (context, { params, body }) =>
    answerEnquiry(context, params.id, body),
  ),
  commandOn(enquiryRows, contract.attachToEnquiry, (context, { params, files }) =>
    attach(context, params.id, files, 'sales'),
  ),

  readList(runRows, contract.listScreeningRuns),
  commandOn(runRows, contract.startScreeningRun, startRunNow),

  readList(ruleRows, rules.listRules),
  readList(ruleVersionRows, rules.listRuleVersions),
  read(rules.backtestRule, (context, { body }) => backtest(context, body)),
  commandOn(ruleRows, rules.createRule, (context, { body }) => createRule(context, body)),
  commandOn(ruleRows, rules.updateRule, (context, { params, body }) =>
    updateRule(context, params.id, body, body.expectedVersion),
  ),

  readList(matterRows, matters.listMatters),
  commandOn(matterRows, matters.recordMatter, (context, { body }) => recordMatter(context, body)),
  commandOn(matterRows, matters.handleMatter, (context, { params, body }) =>
    handleMatter(context, params.id, body),
  ),
];
