// What the sweeps look for, so that none reads finished records.
export const openDeals = `
create index on conversions (company_id) where status in ('processing', 'overdue');
create index on conversions (tenant_id, settlement_date) where status in ('processing', 'overdue');
create index on conversions (tenant_id, settlement_date) where status in ('processing', 'overdue') and settlement_type = 'directDebit';
create index on companies (tenant_id) where stopped_for is not null;
`;
