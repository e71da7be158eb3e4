import fc from "fast-check";
import { Tokenizer } from "htmlparser2";
import { expect, test } from "vitest";
import { tokenize } from "../../shared/page/tokenize.ts";

function eventsOf(run) {
  const events: unknown[] = [];
  const record = (_, name) => (name === "isInForeignContext" ? undefined : (...at) => events.push([name, ...at]));
  run(new Proxy({}, { get: record }));
  return events;
}

test("jumping gives the events of the library's own tokeniser", () => {
  const piece = fc.constantFrom(
    ..."<p|</p|>|/>|<| a=|\"|'| |text|€|&amp;|<!--|-->|-|<!doctype|<?|<![CDATA[|]]>|<script>|</script>|<title>".split(
      "|",
    ),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const html = pieces.join("");
      const stepped = eventsOf((callbacks) => {
        const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
        tokenizer.write(html);
        tokenizer.end();
      });
      expect(eventsOf((callbacks) => tokenize(html, callbacks))).toEqual(stepped);
    }),
    { seed: 3, numRuns: 2000 },
  );
});
