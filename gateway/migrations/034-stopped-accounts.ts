// An account is JSON with `accountNumber`, and any of `bankCode`, `branchCode` and `countryCode`.
const comparing = String.raw`
-- When two writings are of one account, this part of one lies within that of the other. It rules most pairs out cheaply.
create function account_digits(account jsonb) returns text language sql immutable
  return regexp_replace(upper(account ->> 'accountNumber'), '^IBAN|[^A-Z1-9]', '', 'g');

create function read_account(
  account jsonb, out kind text, out country text, out bic text, out code text, out branch text, out numbers text[]
) language plpgsql immutable as $$
declare
  written text := regexp_replace(upper(account ->> 'accountNumber'), '^IBAN|[^A-Z0-9]', '', 'g');
  bank text := nullif(regexp_replace(upper(account ->> 'bankCode'), '[^A-Z0-9]', '', 'g'), '');
begin
  -- A PayID, a mobile number and a card's number need no bank to say whose they are.
  kind := case
    when account ->> 'accountNumber' ~ '[@+]' or written ~ '^[2-6](\d{15}|\d{18})$' then 'own'
    when written ~ '^[A-Z]{2}\d\d[A-Z0-9]{11,}$' then 'iban'
    else 'local' end;
  -- The rest of a BIC names an office of the same bank.
  bic := substring(bank from '^([A-Z]{6})[A-Z0-9]{2}(?:[A-Z0-9]{3})?$');
  code := case when bic is null then bank end;
  branch := nullif(ltrim(account ->> 'branchCode', '0'), '');
  country := coalesce(case kind when 'iban' then left(written, 2) end, right(bic, 2), account ->> 'countryCode');
  numbers := array[ltrim(written, '0')];
  -- New Zealand writes an account's suffix with two digits or with three.
  if coalesce(country, 'NZ') = 'NZ' and written ~ '^(\d{6})?\d{9}$' then
    numbers := numbers || ltrim(left(written, -2) || '0' || right(written, 2), '0');
  end if;
end $$;

-- 'same', 'possible' when the two name their bank in ways that cannot be compared, or null for different accounts.
create function account_likeness(one jsonb, other jsonb) returns text language plpgsql immutable strict as $$
declare
  a record := read_account(one);
  b record := read_account(other);
  swapped record;
  whole text;
  part text;
  likeness text;
begin
  if coalesce(a.numbers[1], '') = '' or coalesce(b.numbers[1], '') = '' then return null; end if;
  if a.numbers && b.numbers and (a.kind <> 'local' or b.kind <> 'local') then return 'same'; end if;
  if a.country <> b.country or a.kind = 'iban' and b.kind = 'iban' then return null; end if;

  if a.numbers && b.numbers then
    if a.bic = b.bic or ltrim(a.code, '0') = ltrim(b.code, '0') then
      return case when a.branch <> b.branch then 'possible' else 'same' end;
    end if;
    if a.bic <> b.bic then return null; end if;
    if a.code is null or b.code is null then return 'possible'; end if;
    -- A bank may take an account's money at any of its branches, and an American one has several routing numbers.
    return case when length(a.code) = length(b.code) and left(a.code, institution) = left(b.code, institution) then 'possible' end
      from (select case length(a.code) when 6 then 2 when 8 then 3 when 9 then 0 else 4 end) as digits (institution);
  end if;

  -- An IBAN, or a number written out for SWIFT, has the local bank code and number inside it.
  if b.kind = 'iban' or a.kind <> 'iban' and length(b.numbers[1]) > length(a.numbers[1]) then
    swapped := a; a := b; b := swapped;
  end if;
  if b.kind <> 'local' then return null; end if;
  foreach whole in array a.numbers loop
    foreach part in array b.numbers loop
      if a.kind = 'iban' then
        if part = ltrim(substr(whole, 5), '0')
          or whole ~ ('^....' || left(b.bic, 4) || '0*' || part || '$')
          -- Spain puts two check digits before the number, and these others put them after it.
          or substr(whole, 5) ~ (ltrim(b.code, '0') || case a.country when 'ES' then '(..)?' else '' end || '0*' || part
            || case when a.country in ('BE', 'BR', 'FR', 'MC', 'PT') then '(..)?$' else '$' end)
        then return 'same'; end if;
        if length(part) >= 6 and whole ~ (coalesce(ltrim(b.code, '0'), '') || '.*' || part || '(..)?$') then likeness := 'possible'; end if;
      elsif whole ~ ('^' || ltrim(b.code, '0') || '0*' || part || '$') then return 'same';
      elsif b.code is null and length(part) >= 6 and whole ~ ('.{2}' || part || '$') and (a.bic <> b.bic) is not true then
        likeness := 'possible';
      end if;
    end loop;
  end loop;
  return likeness;
end $$;
`;

const tables = `
-- The account of a confirmed match, until its ticket is released.
create table stopped_accounts (
  id uuid primary key default gen_random_uuid(),
  alert_id uuid not null references alerts,
  reference_no text not null,
  account jsonb not null,
  digits text not null,
  hit jsonb not null,
  created_at timestamptz not null,
  unique (alert_id, account)
);
call per_tenant('stopped_accounts', 'select, insert, delete');

-- A clearance with no party applies to nobody: what was reviewed is not known.
alter table clearances add party jsonb, add listed_key text;
alter table alerts add counterparty jsonb;
create index on funding_requests (tenant_id) where status = 'frozen';
create index on alerts (company_id) where status in ('open', 'frozen') and queue <> 'retrospective';
`;

// Tickets of 0.1.0 name no account. The audit log tells what their subjects have been since they were raised.
const upgrading = `
create temporary table subjects on commit drop as
select a.id as alert_id, a.subject_id, a.created_at, s.state
from alerts a, lateral (
  select jsonb_build_object('payee', payee, 'customerId', customer_id) from payments where id = a.subject_id
  union all
  select jsonb_build_object('payerName', payer_name, 'payerAccount', payer_account,
    'customerId', (select customer_id from virtual_accounts where id = virtual_account_id)) from deposits where id = a.subject_id
  union all
  select jsonb_build_object('name', name, 'countryCode', country_code, 'bankCode', bank_code, 'branchCode', branch_code,
    'accountNumber', account_number) from beneficiaries where id = a.subject_id
  union all
  select jsonb_build_object('accountName', account_name, 'countryCode', country_code, 'bankCode', bank_code,
    'accountNumber', account_number) from funding_accounts where id = a.subject_id
  union all
  select jsonb_build_object('accountName', account_name, 'bankCode', bank_code, 'accountNumber', account_number)
    from whitelisted_payers where id = a.subject_id
  union all
  select '{}' where a.subject_kind = 'party' and a.hits @? '$[*].party ? (@.role == "payer")'
    and not exists (select from funding_accounts where id = a.subject_id)
    and not exists (select from whitelisted_payers where id = a.subject_id)
) as s (state)
where a.queue <> 'retrospective';

create temporary table changes on commit drop as
select s.alert_id, l.seq, change -> 'before' as before
from audit_log l
cross join jsonb_array_elements(case jsonb_typeof(l.details) when 'array' then l.details else '[]' end) as change
join subjects s on s.subject_id::text = change ->> 'id' and l.at >= s.created_at
where l.at >= (select min(created_at) from subjects)
  and change -> 'before' ?| array['payee', 'customerId', 'payerName', 'payerAccount', 'name', 'accountName', 'countryCode',
    'bankCode', 'branchCode', 'accountNumber'];

create temporary table states on commit drop as
select alert_id, is_current, state ->> 'customerId' as customer_id,
  coalesce(state #>> '{payee,name}', state ->> 'payerName', state ->> 'name', state ->> 'accountName') as name,
  case when holder ->> 'accountNumber' <> '' then jsonb_strip_nulls(jsonb_build_object(
    'countryCode', holder -> 'countryCode', 'bankCode', holder -> 'bankCode', 'branchCode', holder -> 'branchCode',
    'accountNumber', holder -> 'accountNumber')) end as account
from (
  select alert_id, true as is_current, state from subjects
  union all
  select c.alert_id, false, s.state || (
    select jsonb_object_agg(key, value order by later.seq desc) from changes later, jsonb_each(later.before)
    where later.alert_id = c.alert_id and later.seq >= c.seq)
  from changes c join subjects s using (alert_id)
) as each_state, coalesce(state -> 'payee', state -> 'payerAccount', state) as holder;
create index on states (alert_id);

-- The party of a match with its account or its record, or null when the ticket may have been about another.
create function pg_temp.party_of(ticket alerts, party jsonb, client uuid) returns jsonb language sql as $$
  select case
    when party ->> 'role' in ('beneficiary', 'payer') then (
      select party || jsonb_strip_nulls(jsonb_build_object('account', min(account::text)::jsonb)) from states
      where alert_id = ticket.id and lower(name) = lower(party ->> 'name')
      having count(distinct coalesce(account, '0')) = 1)
    when party ->> 'role' = 'client' or not exists (select from companies where id = client) then party
    when ticket.subject_kind = 'party' then party || jsonb_build_object('recordId', ticket.subject_id)
    when party ->> 'role' = 'customer' then (
      select party || jsonb_build_object('recordId', min(customer_id)) from states where alert_id = ticket.id
      having count(distinct customer_id) = 1)
    else (
      select party || jsonb_strip_nulls(jsonb_build_object('recordId', min(id::text))) from contacts
      where company_id = client and name = party ->> 'name' and date_of_birth::text is not distinct from party ->> 'birthDate'
      having count(*) <= 1)
  end $$;

-- A clearance goes to the party on the first ticket that an officer decided. Others of that name are screened afresh.
update clearances c set (party, listed_key) = (
  select pg_temp.party_of(a, hit -> 'party', c.company_id),
    concat_ws(' ', hit ->> 'source', hit #>> '{entry,id}', hit ->> 'entryHash')
  from alerts a, jsonb_array_elements(a.hits) as hit
  where a.company_id = any(c.company_id || array(select id from applications where company_id = c.company_id))
    and a.status <> 'open' and hit ->> 'key' = c.hit_key and coalesce(hit ->> 'passedWith', c.comment) = c.comment
    and (hit ->> 'passedWith' is not null or a.status = 'released')
  order by a.timeline -> -1 ->> 'at', a.seq limit 1);

-- Every account that a confirmed party has had under the matched name is stopped, and so are a confirmed client's own.
insert into stopped_accounts (tenant_id, alert_id, reference_no, account, digits, hit, created_at)
select a.tenant_id, a.id, a.reference_no, account, account_digits(account), hit, (a.timeline -> -1 ->> 'at')::timestamptz
from alerts a, jsonb_array_elements(a.hits) as hit, lateral (
  select account from states
  where alert_id = a.id and hit #>> '{party,role}' in ('beneficiary', 'payer') and lower(name) = lower(hit #>> '{party,name}')
  union
  select jsonb_build_object('countryCode', f.country_code, 'bankCode', f.bank_code, 'accountNumber', f.account_number)
  from funding_accounts f join companies c on c.id = f.company_id
  where c.id = a.company_id and f.status in ('verified', 'enabled', 'disabled')
    and (hit #>> '{party,role}' = 'client' or c.category = 'individual' and hit #>> '{party,role}' in ('owner', 'contact'))
) as known
where a.status = 'frozen' and hit ->> 'passedWith' is null and account is not null
on conflict do nothing;

update alerts a set
  hits = (
    select coalesce(jsonb_agg(jsonb_set(hit, '{party}', coalesce(pg_temp.party_of(a, hit -> 'party', a.company_id), hit -> 'party')) order by place), '[]')
    from jsonb_array_elements(a.hits) with ordinality as each_hit (hit, place)),
  counterparty = (
    select jsonb_build_object('role', case a.subject_kind when 'payment' then 'beneficiary' else 'payer' end,
      'name', name, 'countryCode', account -> 'countryCode', 'account', account)
    from states where alert_id = a.id and is_current and a.queue = 'realTime' and name is not null)
where a.status in ('open', 'frozen') and a.queue <> 'retrospective';

drop function pg_temp.party_of;
`;

export const stoppedAccounts = comparing + tables + upgrading;
