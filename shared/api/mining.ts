export const miningRoutes = {};
