export const watchRoutes = {};
