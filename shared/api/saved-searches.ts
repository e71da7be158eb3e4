export const savedSearchRoutes = {};
