import { Client } from "../../../shared/api/node-client.ts";
import type { DeployedStack } from "./ministack.ts";

export const clientOf = ({ url, token }: DeployedStack) =>
  new Client(
    (path, init) =>
      fetch(url + path.slice(1), { ...init, headers: { ...init.headers, authorization: `Bearer ${token}` } }),
    250,
  );
