export const pricing = `
select;
`;
