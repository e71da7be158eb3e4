import * as z from "zod";
import { createToken, listTokens, revokeToken } from "../access/tokens.ts";
import { choiceSchema, nameSchema } from "../text/schema.ts";
import { isScheduleKept } from "../work/heartbeat.ts";
import { route } from "./route.ts";

export const tokenRoutes = {
  "GET /api/session": route({
    summary: "What the caller's token may do, and whether anything keeps the schedule",
    handle: async ({ platform, role }) => ({ role: role!, scheduleKept: await isScheduleKept(platform) }),
  }),
  "GET /api/tokens": route({
    summary: "The names and roles of the tokens",
    access: "admin",
    handle: async ({ platform }) => ({ tokens: await listTokens(platform) }),
  }),
  "POST /api/tokens": route({
    summary: "Create a token. This reply is the only time that it is shown.",
    body: z.object({ name: nameSchema, role: choiceSchema("admin", "read").default("admin") }),
    handle: async ({ platform, body }) => ({ ...body, token: await createToken(platform, body.name, body.role) }),
  }),
  "DELETE /api/tokens/{name}": route({
    summary: "Revoke a token",
    handle: ({ platform, param }) => revokeToken(platform, param("name").toLowerCase()),
  }),
};
