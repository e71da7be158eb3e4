// Serves an endless generated web on 127.0.0.1 to 127.0.0.HOSTS: pages of Zipf-distributed words, with 20 links each.
import { once } from "node:events";
import { createServer } from "node:http";

const [port, hosts, pages] = process.argv.slice(2).map(Number);
const SYLLABLES =
  "ba be bi bo da de di do ka ke ki ko la le li lo ma me mi mo na ne ni no ra re ri ro ta te ti to".split(" ");
const WORDS = Array.from({ length: 200_000 }, (_, rank) =>
  [...(rank + 32).toString(32)].map((digit) => SYLLABLES[parseInt(digit, 32)]).join(""),
);
const DRAWS = Array.from({ length: 1 << 20 }, (_, i) => WORDS[Math.floor(WORDS.length ** (i / (1 << 20))) - 1]);

function pageAt(number) {
  let state = Math.imul(number + 1, 0x9e3779b1) | 1;
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  const words = (count) => Array.from({ length: count }, () => DRAWS[random() >>> 12]).join(" ");
  const link = (to) => `<a href="http://127.0.0.${1 + (to % hosts)}:${port}/${to}">${words(2)}</a>`;
  // The first two links make a binary tree, so that every page can be reached.
  const targetOf = (i) => (i < 2 ? 2 * number + i + 1 : random()) % pages;
  const paragraphs = Array.from(
    { length: 10 },
    (_, i) => `<p>${words(15)} ${link(targetOf(2 * i))} ${words(15)} ${link(targetOf(2 * i + 1))}.</p>`,
  );
  return `<!doctype html><title>${words(4)}</title><main>${paragraphs.join("")}</main>`;
}

function answer({ url }, response) {
  if (url === "/words") response.end(JSON.stringify(DRAWS.filter((_, i) => i % 256 === 0)));
  else if (/^\/\d+$/.test(url)) response.setHeader("content-type", "text/html").end(pageAt(Number(url.slice(1))));
  else response.writeHead(404).end();
}

for (let host = 1; host <= hosts; host++) await once(createServer(answer).listen(port, `127.0.0.${host}`), "listening");
console.log("ready");
