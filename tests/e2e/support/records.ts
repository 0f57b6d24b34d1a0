const OF_A_PERSON = "company_id in (select id from companies where category = 'individual')";
const awaitingApproval = (table) => `${table} where id in (select subject_id from approvals)`;

/** Where the demo keeps a record that a route can show. The first pattern that matches its path counts. */
const SOURCES = [
  [/replay\/quote/, 'quotes'],
  [/replay\/conversion/, 'conversions where id in (select deal_id from covers)'],
  [/replay\/order/, 'orders'],
  [/conversion-approval/, awaitingApproval('conversions')],
  [/order-approval/, awaitingApproval('orders')],
  [/payment-approval/, awaitingApproval('payments')],
  [/beneficiary-approval|beneficiary.*\/change/, 'beneficiary_changes'],
  [/hrr-approval/, 'conversions where amendment is not null'],
  [/conversions?\//, "conversions where status = 'processing' or " + OF_A_PERSON],
  [/order/, "orders where status = 'open'"],
  [/individual-deposit/, `deposits where ${OF_A_PERSON}`],
  [/(screeningTicket|amlResult\/detail\/items)/, "alerts where queue = 'screening'"],
  [/amlResult/, 'screening_runs'],
  [/transactionmonitor\/rules/, 'rules'],
  [/transactionmonitor/, "alerts where queue = 'realTime'"],
  [/tmtracking/, "alerts where owner = 'sales'"],
  [/deposit/, "deposits where status = 'completed'"],
  [/batch/, 'batches'],
  [/individual-payments/, `payments where ${OF_A_PERSON}`],
  [/my-payments?\/amend/, "payments where status in ('pendingApproval', 'awaitingFunds')"],
  [/payment\/amend|payment-authorisation/, "payments where status = 'awaitingAuthorisation'"],
  [/payments?\//, 'payments'],
  [/beneficiary.*\/edit/, 'beneficiaries'],
  [/customers/, 'customers'],
  [/channel-setting/, 'channels'],
  [/personal-detail|individual-company/, "companies where category = 'individual'"],
  [/individual-approval/, "applications where schema_type = 'individual'"],
  [/risk-company-approval/, "applications where stage = 'extraApproval'"],
  [/onboarding/, "applications where stage = 'complianceReview' and schema_type = 'enterprise'"],
  [/suspicious-matters/, 'suspicious_matters'],
  [/dd-approval/, 'diligence_reviews'],
  [/ifti/, "reportable_transfers where status = 'due' and regime = 'ifti'"],
  [/ptr/, "reportable_transfers where regime = 'ptr'"],
  [/goodwill/, "goodwill_credits where status = 'pendingApproval'"],
  [/manual-journals/, "manual_journals where status = 'pendingApproval'"],
  [/covers/, 'covers where not is_checked'],
  [/breaches/, 'breaches'],
  [/client-money/, "client_money_days where status = 'pendingApproval'"],
  [/transfers/, "cash_transfers where status = 'pendingApproval'"],
  [/moving-in/, 'moves'],
  [/template/, 'report_templates'],
  [/pricing/, "option_quotations where status = 'quoted'"],
  [/options?\//, 'options'],
  [/drawdown|finance/, "loans where status <> 'repaid'"],
  [/support/, 'tickets'],
  [/roles/, "roles where category = 'internal'"],
  [
    /company|companyId|margin-fees|limit-setting|setting\/|credit-management/,
    "companies where name like '%Coffee%'",
  ],
];

const VALUES = { currencyCode: 'AUD', clientCategory: 'enterprise' };

/** A route's path with its parameters filled from the demo's data: the newest fitting record, of this company if any. */
export async function addressOf(path, { query, tenantId, companyId = undefined }) {
  const values = { ...VALUES, tenantId };
  if (/:(id|companyId)\b/.test(path)) {
    const [, source] = SOURCES.find(([pattern]) => pattern.test(path)) ?? [];
    if (!source) throw new Error(`SOURCES does not say which record ${path} shows`);
    const [record] = await query(`select id from (select * from ${source}) as records
      where tenant_id = '${tenantId}' ${companyId ? `and company_id = '${companyId}'` : ''} order by seq desc limit 1`);
    if (!record) throw new Error(`The demo has no record for ${path}`);
    Object.assign(values, { id: record.id, companyId: record.id });
  }
  return path.replaceAll('?', '').replace(/:(\w+)/g, (_, name) => values[name]);
}
