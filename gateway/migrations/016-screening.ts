export const screening = `
select 1;
`;
