export const treasury = `
select;
`;
