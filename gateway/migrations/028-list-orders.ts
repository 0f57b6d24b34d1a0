const SORTED_COLUMNS = {
  conversions: ['settlement_date', 'pair', 'sell_minor', 'buy_minor'],
  orders: ['pair', 'rate', 'sell_minor', 'buy_minor'],
  payments: ['minor', 'currency'],
  deposits: ['minor', 'currency'],
};

/** Each order in which a main list can be read, for staff and for one client. */
export const listOrders = `
${Object.entries(SORTED_COLUMNS)
  .flatMap(([table, columns]) =>
    columns.flatMap((column) =>
      ['tenant_id', 'company_id'].map((owner) => `create index on ${table} (${owner}, ${column}, seq);`),
    ),
  )
  .join('\n')}
create index on wallet_entries (company_id, seq);
create index on wallet_entries (tenant_id, created_at);
`;
