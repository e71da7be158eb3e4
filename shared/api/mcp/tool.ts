import type * as z from "zod";
import type { Role } from "../../access/tokens.ts";
import type { Client } from "../node-client.ts";

/** What an assistant can do. It has only the API, so the caller's token decides what it reaches. */
export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  title: string;
  /** For the model: when to use it, and what it gives. */
  description: string;
  /** Who is offered it. Only an admin's tools change anything. */
  needs?: Role;
  input: Shape;
  run(api: Client, input: z.output<z.ZodObject<Shape>>): Promise<object>;
}

export const tool = <Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool<Shape> => definition;
