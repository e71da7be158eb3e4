export const ratingRoutes = {};
