export const providerRoutes = {};
