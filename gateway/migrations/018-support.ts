export const support = `
select 1;
`;
