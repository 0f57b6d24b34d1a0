export const conversions = `
select;
`;
