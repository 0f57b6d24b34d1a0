const FUNCTIONS = `
-- The entries of a timeline that are one of these steps.
create function steps(timeline jsonb, variadic names text[]) returns jsonb language sql as $$
  select coalesce(jsonb_agg(entry order by place), '[]') from jsonb_array_elements(timeline) with ordinality as t (entry, place)
  where entry ->> 'step' = any(names) $$;
create function last_step(timeline jsonb, variadic names text[]) returns jsonb language sql as $$
  select jsonb_path_query_array(steps(timeline, variadic names), '$[last]') $$;
create function steps_after(timeline jsonb, variadic names text[]) returns jsonb language sql as $$
  select coalesce(jsonb_agg(entry order by place), '[]') from jsonb_array_elements(timeline) with ordinality as t (entry, place)
  where place > (select coalesce(max(at), 0) from jsonb_array_elements(timeline) with ordinality as u (other, at) where other ->> 'step' = any(names)) $$;
create function step_by(id text, name text, at timestamptz default now()) returns jsonb language sql as $$
  select jsonb_build_array(jsonb_build_object('byId', id, 'by', name, 'at', at)) $$;
create function barring(entries jsonb, objection text) returns jsonb language sql as $$
  select coalesce(jsonb_object_agg(entry ->> 'byId', objection), '{}') from jsonb_array_elements(entries) as entry
  where entry ->> 'byId' is not null $$;
create function figure(label text, value text, currency text default null) returns jsonb language sql as $$
  select case when value is null then '[]' else jsonb_build_array(jsonb_build_object('label', label, 'value', value, 'currencyCode', currency)) end $$;
create function amount(label text, minor bigint, currency text) returns jsonb language sql as $$
  select figure(label, (minor * case when currency = any('{CLP,ISK,JPY,KRW,UGX,VND,VUV,XAF,XOF,XPF}') then 1
    when currency = any('{BHD,IQD,JOD,KWD,OMR,TND}') then 0.001 else 0.01 end)::text, currency) $$;
create function totals(entries jsonb) returns jsonb language sql as $$
  select coalesce(jsonb_agg(figure('In ' || (entry ->> 'currencyCode'), entry ->> 'amount', entry ->> 'currencyCode') -> 0), '[]')
  from jsonb_array_elements(entries) as entry $$;

-- The last of made_by is the maker.
create table earlier (
  tenant_id text, kind text, subject_id uuid, company_id uuid, reference text, subject_version integer, made_by jsonb, summary text, figures jsonb,
  change jsonb default '{}', id uuid default gen_random_uuid(), barred jsonb default '{}', role_ids text[],
  status text default 'pending', decided_by text, decided_at timestamptz, note text, place bigint generated always as identity
);`;

const INSERT =
  'insert into earlier (tenant_id, kind, subject_id, company_id, reference, subject_version, made_by, summary, figures';
const RECORD = 'id, company_id, reference_no, jsonb_array_length(timeline)';
const BY_PROPOSER = `step_by(proposal ->> 'byId', proposal ->> 'by')`;

const RECORDS_THAT_WAIT = `
${INSERT}) select tenant_id, 'company', id, id, reference_no, jsonb_array_length(history), steps(history, 'entered'),
  'Take on ' || name, figure('Country', country_code)
from companies where status = 'pendingApproval' and history @> '[{"step": "entered"}]';

${INSERT}) select tenant_id,
  case when stage = 'extraApproval' then 'referredApplication' when schema_type = 'individual' then 'personalApplication' else 'application' end,
  ${RECORD}, steps(timeline, 'created', 'edited', 'forwarded') || case stage when 'extraApproval' then last_step(timeline, 'extraRequested') else '[]' end,
  'Take on ' || name, figure('Country', country_code)
from applications where stage in ('complianceReview', 'extraApproval');

${INSERT}) select tenant_id, 'diligenceReview', ${RECORD}, steps(timeline, 'submitted'),
  'Accept the ' || level || ' review', figure('Risk', risk_rating)
from diligence_reviews where status = 'pending';

${INSERT}) select tenant_id, 'freezeRelease', ${RECORD}, steps(timeline, 'releaseApproved'),
  'Release the freeze on ' || coalesce(counterparty_name, client_name), amount('Amount', minor, currency)
from alerts where status = 'frozen' and timeline @> '[{"step": "releaseApproved"}]';

${INSERT}, role_ids) select tenant_id,
  case gate when 'credit' then 'creditCheck' when 'hrr' then 'rollover' else 'correction' end,
  ${RECORD}, step_by(amendment ->> 'requestedById', amendment ->> 'requestedBy', (last_step(timeline, 'amendmentRequested') -> 0 ->> 'at')::timestamptz),
  case amendment ->> 'kind' when 'dateChange' then 'Change the date of' when 'correction' then 'Correct' else initcap(amendment ->> 'kind') end || ' the ' || pair || ' deal',
  figure('Cost to the client', case when gate <> 'secondPerson' then amendment ->> 'total' end, amendment ->> 'currencyCode')
    || figure('Left owing', case when (amendment ->> 'shortfall')::numeric <> 0 then amendment ->> 'shortfall' end, amendment ->> 'currencyCode')
    || figure('Rolled loss', amendment #>> '{hrr,rolledLoss}', amendment #>> '{hrr,currencyCode}')
    || figure('Cost to the house', amendment ->> 'houseCost', amendment ->> 'currencyCode'),
  case gate when 'hrr' then array(select jsonb_array_elements_text(amendment -> 'hrrRoleIds')) end
from conversions, lateral (select amendment -> 'waitsFor' ->> 0) as next (gate) where gate in ('credit', 'hrr', 'secondPerson');

${INSERT}) select tenant_id, 'optionQuote', ${RECORD}, last_step(timeline, 'quoted'), 'Execute the quote, once the client has confirmed it',
  figure('Expiries', jsonb_array_length(expiries)::text)
    || figure('Each protects', terms ->> 'amount', terms ->> ((terms ->> 'fixedSide') || 'CurrencyCode')) || figure('Premium', quote ->> 'premium', quote ->> 'currencyCode')
from option_quotations where status = 'quoted' and company_id <> 'eeeeeeee-eeee-eeee-eeee-eeeeeeeeeeee';

${INSERT}) select tenant_id, 'fundingAccount', ${RECORD}, steps(timeline, 'applied', 'edited'),
  'Verify the account of ' || account_name || case when accepted_terms is null then '' else ', for direct debit' end,
  figure('Bank', bank_name) || figure('Account', account_number)
from funding_accounts where status = 'pending';

${INSERT}) select tenant_id, 'deposit', ${RECORD}, vouched, 'Credit money that the bank has not reported', amount('Amount', minor, currency)
from deposits, steps(steps_after(timeline, 'edited'), 'confirmed', 'recorded') as vouched
where status = 'pendingFund' and method <> 'directDebit' and arrived_minor is null and vouched <> '[]';

${INSERT}) select tenant_id, 'dishonour', ${RECORD}, steps(timeline, 'dishonourReported'),
  'Record that the bank refused the debit', amount('Amount', minor, currency)
from deposits where timeline @> '[{"step": "dishonourReported"}]' and (status in ('pendingFund', 'completed')
  or status = 'rejected' and exists (select from refunds where source_id = deposits.id and refunds.status = 'pendingApproval'));

${INSERT}) select tenant_id, 'allocation', id, client_id, reference_no, jsonb_array_length(timeline), last_step(timeline, 'proposed'),
  'Credit money from ' || payer_name || ' out of suspense', amount('Amount', minor, currency)
from bank_credits where status = 'allocationProposed';

${INSERT}) select tenant_id, 'refund', ${RECORD}, steps(timeline, 'requested', 'accountEntered'), 'Send money back to ' || payer_name,
  amount('Amount', minor, currency) || figure('Account', coalesce(payer_account ->> 'accountNumber', 'not yet known'))
from refunds where status = 'pendingApproval';

${INSERT}) select tenant_id, 'refundFailure', ${RECORD}, steps(timeline, 'failureReported'),
  'Record that the refund to ' || payer_name || ' failed', amount('Amount', minor, currency)
from refunds where status = 'returnInitiated' and timeline @> '[{"step": "failureReported"}]';

${INSERT}, barred) select tenant_id, 'payment', ${RECORD},
  steps(timeline, 'approved') || steps(timeline, 'created')
    || steps(timeline, 'amendRequested', 'amended') || last_step(timeline, 'retried'),
  'Pay ' || (payee ->> 'name'),
  amount('Amount', minor, currency)
    || figure('Authorisation', case when authorisers_needed > 1 then (jsonb_array_length(given) + 1) || ' of ' || authorisers_needed end),
  (select coalesce(jsonb_object_agg(user_id, 'admitted'), '{}') from client_openers as o where o.company_id = payments.company_id and authorisers_needed < 2)
    || barring(given, 'approved')
from payments, steps(steps_after(timeline, 'held', 'amended', 'rerouted', 'retried'), 'authorised') as given
where status = 'awaitingAuthorisation' and jsonb_array_length(given) < authorisers_needed;

${INSERT}) select tenant_id, case kind when 'transfer' then 'cashTransfer' else 'cashPayment' end, ${RECORD}, steps(timeline, 'entered', 'amended'),
  case kind when 'transfer' then 'Transfer' when 'payIn' then 'Pay in' when 'payOut' then 'Pay out'
    when 'fromProvider' then 'From provider' else 'To provider' end || ': ' || reason,
  amount('Amount', minor, currency) || figure('Value date', to_char(value_date, 'YYYY-MM-DD'))
from cash_transfers where status = 'pendingApproval';`;

const PROPOSED_CHANGES = `
${INSERT}, change, id) select tenant_id, 'connection', id, null, null, null, ${BY_PROPOSER},
  case jsonb_typeof(setup) when 'object' then 'Change' else 'Set up' end || ' the connection ' || name,
  figure('Secrets changed', jsonb_array_length(proposal -> 'changedSecrets')::text), proposal - '{id,byId,by}'::text[], (proposal ->> 'id')::uuid
from connections where jsonb_typeof(proposal) = 'object';
alter table connections drop proposal;

${INSERT}, change) select tenant_id, 'creditLimit', ${RECORD}, last_step(timeline, 'limitRequested'), 'Raise the credit limit',
  amount('From', limit_minor, currency) || amount('To', requested_minor, currency), jsonb_build_object('minor', requested_minor::text)
from facilities where requested_minor is not null;
alter table facilities drop requested_minor;

${INSERT}, change) select margins.tenant_id, 'margins', holder_id, companies.id, null, version, ${BY_PROPOSER},
  'Price ' || case when companies.id is null then 'all clients' else 'the client' end || ' better than the market',
  (select coalesce(jsonb_agg(figure(label, percent || '%') -> 0), '[]') from (
    select initcap(key), value from jsonb_each_text((proposal -> 'margins') - 'specialGroups')
    union all select 'Group ' || (entry ->> 'name'), entry ->> 'percent' from jsonb_array_elements(proposal #> '{margins,specialGroups}') as entry
  ) as each (label, percent) where percent is not null), proposal - '{byId,by}'::text[]
from margins left join companies on companies.id = holder_id where jsonb_typeof(proposal) = 'object';
alter table margins drop proposal;

${INSERT}, change) select tenant_id, 'optionAction', ${RECORD},
  step_by(proposal ->> 'byId', proposal ->> 'by', (last_step(timeline, 'proposed') -> 0 ->> 'at')::timestamptz),
  split_part(last_step(timeline, 'proposed') -> 0 ->> 'note', ':', 1) || ': the ' || pair || ' option',
  figure('Cost to the client', proposal ->> 'cost', margin_currency) || figure('Mid at the cut', proposal ->> 'rate'), proposal - '{byId,by}'::text[]
from options where jsonb_typeof(proposal) = 'object';
alter table options drop proposal;

${INSERT}, change, id) select tenant_id, 'collectionAccount', id, null, null, null, ${BY_PROPOSER},
  'Collect ' || currency || ' at ' || (proposal #>> '{account,bankName}'), figure('Account', proposal #>> '{account,accountNumber}'),
  proposal - '{id,byId,by}'::text[], (proposal ->> 'id')::uuid
from collection_accounts where jsonb_typeof(proposal) = 'object';
alter table collection_accounts drop proposal;

${INSERT}, change) select tenant_id, 'earlyRelease', ${RECORD}, last_step(timeline, 'limitProposed'),
  'Let the client spend more of debits that have not cleared',
  amount('From', early_release_minor, 'AUD') || amount('To', proposed_release_minor, 'AUD'), jsonb_build_object('minor', proposed_release_minor::text)
from funding_accounts where proposed_release_minor is not null and status not in ('cancelled', 'rejected');
alter table funding_accounts drop proposed_release_minor;

${INSERT}, change, id) select id, 'authorisationRules', '00000000-0000-0000-0000-000000000000', null, null, null, ${BY_PROPOSER},
  'Change how many must authorise a payment',
  (select coalesce(jsonb_agg(figure('Above ' || (rule ->> 'aboveAud') || ' AUD' || coalesce(' by ' || channels.name, ''), rule ->> 'authorisers') -> 0), '[]')
    from jsonb_array_elements(proposal -> 'rules') as rule left join channels on channels.id::text = rule ->> 'channelId'),
  proposal - '{id,byId,by}'::text[], (proposal ->> 'id')::uuid
from tenants, lateral (select settings -> 'proposedAuthorisationRules') as held (proposal) where jsonb_typeof(proposal) = 'object';
update tenants set settings = settings - 'proposedAuthorisationRules';

${INSERT}, change) select tenant_id, 'paymentOutcome', ${RECORD},
  step_by(correction ->> 'byId', correction ->> 'by', (last_step(timeline, 'correctionProposed') -> 0 ->> 'at')::timestamptz),
  'Record the payment to ' || (payee ->> 'name') || ' as ' || (correction ->> 'outcome'),
  amount('Amount', minor, currency) || figure('Came back', correction ->> 'amount', currency), correction - '{byId,by}'::text[]
from payments where jsonb_typeof(correction) = 'object';
alter table payments drop correction;

${INSERT}) select f.tenant_id, 'resend', f.id, null, f.reference_no, null, step_by(resend_asked_by::text, users.name),
  'Send the file to the bank again', figure('Payments', f.payments::text) || totals(f.totals)
from bank_file_deliveries as d join bank_files as f on f.id = d.file_id left join users on users.id = resend_asked_by
where resend_asked_by is not null and d.status = 'inDoubt';
alter table bank_file_deliveries drop resend_asked_by;`;

const STATUS = `case status when 'pendingApproval' then 'pending' when 'rejected' then 'rejected' else 'approved' end`;

/** These tables held the only record of who asked, so those that were decided come too. */
const WITH_THEIR_HISTORY = `
${INSERT}, change, id, barred, status, decided_by, decided_at, note)
select tenant_id, 'staffChange', id, (request ->> 'companyId')::uuid, null, null, step_by(proposed_by_id::text, proposed_by, created_at), effect ->> 'summary',
  figure('Permissions gained', jsonb_array_length(effect -> 'gains')::text) || figure('Lost', jsonb_array_length(effect -> 'losses')::text),
  jsonb_build_object('request', request, 'effect', effect), id,
  (select coalesce(jsonb_object_agg(user_id, 'concerned'), '{}') from jsonb_array_elements_text(effect -> 'subjectIds') as user_id),
  status, decided_by, decided_at, note
from staff_changes order by seq;
drop table staff_changes;

${INSERT}, id, status, decided_by)
select tenant_id, 'memberRequest', subject_id, company_id, reference_no, null, step_by(requested_by_id::text, requested_by, created_at),
  initcap(action) || ' a ' || kind || ': ' || subject, amount('Amount', minor, currency) || amount('Cost', cost_minor, cost_currency), id, status, decided_by
from approvals order by seq;
alter table approvals drop status, drop requested_by_id, drop requested_by, drop decided_by;

${INSERT}, status, decided_by, note)
select tenant_id, 'statement', id, null, reference_no, null, step_by(uploaded_by_id::text, uploaded_by, created_at), 'Import ' || file_name,
  figure('New lines', (select sum((entry ->> 'newLines')::integer)::text from jsonb_array_elements(statements) as entry)), ${STATUS}, decided_by, reason
from statement_imports where uploaded_by_id is not null or status = 'pendingApproval';
alter table statement_imports drop uploaded_by_id;

${INSERT}, status, decided_by)
select tenant_id, 'match', id, null, null, 1, step_by(proposed_by_id::text, proposed_by, created_at), 'Match by hand: ' || reason,
  amount('Bank', bank_minor, currency) || amount('Books', book_minor, currency) || amount('Difference', bank_minor - book_minor, currency),
  ${STATUS}, case when status <> 'unmatched' then decided_by end
from matches where proposed_by_id is not null;
alter table matches drop proposed_by_id;

${INSERT}, status, decided_by, note)
select tenant_id, case kind when 'clients' then 'movedClients' else 'movedRecords' end, id, null, reference_no, null,
  step_by(uploaded_by_id::text, uploaded_by, created_at), 'Bring in ' || kind || ' from ' || file_name,
  figure('Rows', row_count::text) || totals(totals), ${STATUS}, decided_by, reason
from moves;
alter table moves drop uploaded_by_id;`;

export const earlierProposals = `
${FUNCTIONS}
${RECORDS_THAT_WAIT}
${PROPOSED_CHANGES}
${WITH_THEIR_HISTORY}

insert into proposals (tenant_id, id, kind, subject_id, subject_version, company_id, reference, change, summary, figures,
  maker_id, maker, barred, role_ids, status, decided_by, decided_at, note, created_at)
select tenant_id, id, kind, subject_id, subject_version, company_id, reference, change, coalesce(summary, kind), figures,
  (made_by -> -1 ->> 'byId')::uuid, coalesce(made_by -> -1 ->> 'by', 'System'), barred || barring(made_by, 'made'), role_ids,
  status, decided_by, decided_at, note, coalesce((made_by -> -1 ->> 'at')::timestamptz, now()) as made_at
from earlier order by made_at, place;

drop table earlier;
drop function steps, last_step, steps_after, step_by, barring, figure, amount, totals;
`;
