export const paymentChannels = `
alter table payments add customer_id uuid references customers;
create index on payments (customer_id) where customer_id is not null;
`;
