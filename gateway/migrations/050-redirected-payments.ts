export const redirectedPayments = `
alter table payments add redirected_from jsonb;
`;
