import { expect, test } from "vitest";
import { openIndex } from "../../shared/index/reader.ts";
import { searching } from "../search/support.ts";

test("a long list has a block to itself, and it and its neighbours are all found", async () => {
  const many = "port ".repeat(9000);
  const { platform, topic, found } = await searching({
    a: `${many} pork`,
    b: `post ${many}`,
    c: "pork post",
  });
  const [segment] = await openIndex(platform, topic.id);
  const block = await segment.block(segment.blockOf("port"));
  expect(block.termCount).toBe(1);
  expect(await found('"port pork"')).toEqual(["a"]);
  expect(await found('"post port"')).toEqual(["b"]);
  expect(await found('"pork post"')).toEqual(["c"]);
});
