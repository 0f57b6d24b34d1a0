export const paymentChannels = `
select 1;
`;
