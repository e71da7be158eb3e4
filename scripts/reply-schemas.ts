import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { API, type Checker, type Symbol as Member, type Type, TypeFlags } from "typescript/sync";
import { type JsonSchema, REPLY_SCHEMAS_FILE } from "../shared/api/openapi.ts";

// The generators on npm each bring an older compiler, and fail on types that are inferred. This asks our own.

const NOT_SENT = TypeFlags.Undefined | TypeFlags.Void | TypeFlags.Never;

/** The types that a value may have, less those that JSON leaves out. */
const choicesOf = (type: Type): Type[] =>
  (type.isUnionType() ? type.getTypes() : [type]).filter(({ flags }) => !(flags & NOT_SENT));

function objectSchema(checker: Checker, type: Type): JsonSchema {
  const properties: Record<string, JsonSchema> = {};
  const required: string[] = [];
  for (const member of type.getProperties()) {
    const held = checker.getTypeOfSymbol(member);
    if (choicesOf(held).length === 0) continue;
    properties[member.name] = { ...schemaOf(checker, held), description: commentOn(checker, member) };
    const mayBeAbsent = (held.isUnionType() ? held.getTypes() : [held]).some(({ flags }) => flags & NOT_SENT);
    if (!mayBeAbsent) required.push(member.name);
  }
  const others = type.getStringIndexType();
  return { type: "object", properties, required, additionalProperties: others && schemaOf(checker, others) };
}

const commentOn = (checker: Checker, member: Member): string | undefined =>
  member.getDocumentationComment(checker) || undefined;

function choiceSchema(checker: Checker, type: Type): JsonSchema {
  if (type.isLiteralType()) return { type: typeof type.value as "string", enum: [type.value as string] };
  if (type.flags & TypeFlags.StringLike) return { type: "string" };
  if (type.flags & TypeFlags.Number) return { type: "number" };
  if (type.flags & TypeFlags.Null) return { type: "null" };
  if (type.flags & TypeFlags.Unknown) return {};
  if (type.isTupleType())
    return { type: "array", prefixItems: checker.getTypeArguments(type).map((item) => schemaOf(checker, item)) };
  if (checker.isArrayType(type)) return { type: "array", items: schemaOf(checker, type.getNumberIndexType()!) };
  const isData = (type.isObjectType() || type.isIntersectionType()) && type.getCallSignatures().length === 0;
  if (!isData) throw new Error(`A reply holds ${checker.typeToString(type)}, which does not describe JSON.`);
  return objectSchema(checker, type);
}

function schemaOf(checker: Checker, type: Type): JsonSchema {
  const schemas: JsonSchema[] = [];
  for (const schema of choicesOf(type).map((choice) => choiceSchema(checker, choice))) {
    const sameKind = schema.enum && schemas.find((other) => other.enum && other.type === schema.type);
    if (sameKind) sameKind.enum!.push(...schema.enum!);
    else schemas.push(schema);
  }
  const anyOf = schemas.map((schema) =>
    schema.type === "boolean" && schema.enum!.length === 2 ? { type: schema.type } : schema,
  );
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? { not: {} });
}

/** Writes the schema of what each route's handler returns, so that no reply's shape is stated twice. */
export async function writeReplySchemas(folder: string): Promise<void> {
  const compiler = new API();
  try {
    const { checker } = compiler.createSnapshot({ openProjects: [resolve("tsconfig.json")] }).getProjects()[0]!;
    const types = checker.getSymbolOfSourceFile(resolve("shared/api/types.ts"))!;
    const replies = checker.getDeclaredTypeOfSymbol(checker.getMemberInModuleExports(types, "Replies")!);
    const schemas = replies
      .getProperties()
      .map((route) => [route.name, objectSchema(checker, checker.getTypeOfSymbol(route)).properties]);
    await writeFile(join(folder, REPLY_SCHEMAS_FILE), JSON.stringify(Object.fromEntries(schemas)));
  } finally {
    compiler.close();
  }
}
