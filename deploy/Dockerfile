# Built from the project's root: docker build -f deploy/Dockerfile .
FROM node:24-slim AS build
WORKDIR /src
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /src/package.json ./
COPY --from=build /src/node_modules node_modules
COPY --from=build /src/dist dist
RUN install --directory --owner=node /data
USER node
ENV VORTAL_DATA=/data
EXPOSE 8700
ENTRYPOINT ["node", "dist/vortal.js"]
CMD ["serve", "--host", "0.0.0.0"]
