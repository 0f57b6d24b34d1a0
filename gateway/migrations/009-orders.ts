export const orders = `
alter table limits
  add max_unrealised_loss bigint,
  add tenor_days integer,
  add initial_margin_percent numeric;
`;
