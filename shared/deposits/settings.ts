/** Part of the tenant's settings. Each has a default. */
export const depositSettings = {};
