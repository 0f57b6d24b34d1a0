export const orders = `
select;
`;
