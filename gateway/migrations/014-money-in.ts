export const moneyIn = `
select 1;
`;
