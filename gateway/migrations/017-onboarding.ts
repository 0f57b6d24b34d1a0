export const onboarding = `
select 1;
`;
