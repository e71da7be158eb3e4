import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "./free-port.ts";

/** Where Debian's documentation packages put their sites. */
export const DOCUMENTATION = {
  "postgresql-doc-15": "/usr/share/doc/postgresql-doc-15/html",
  "python3.11-doc": "/usr/share/doc/python3.11/html",
  "linux-doc-6.1": "/usr/share/doc/linux-doc-6.1/html",
  "openjdk-17-doc": "/usr/share/doc/openjdk-17-jre-headless/api",
};

/** Serves the HTML pages of a documentation package on loopback. The caller stops it. */
export async function serveDocumentation(name: keyof typeof DOCUMENTATION) {
  if (!existsSync(DOCUMENTATION[name])) throw new Error(`Install the Debian package ${name}`);
  const folder = mkdtempSync(join(tmpdir(), "vortal-nginx-"));
  const [port, log] = [await freePort(), join(folder, "access.log")];
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
     http { ${temporaries.join(" ")} log_format paths '$status $request_uri'; access_log ${log} paths;
       sendfile on; keepalive_requests 100000; types { text/html html; }
       server { listen 127.0.0.1:${port}; root ${DOCUMENTATION[name]}; location ~ \\.html$ {} location / { return 404; } } }`,
  );
  const nginx = spawn("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], { stdio: "ignore" });
  await once(nginx, "spawn");
  const url = `http://127.0.0.1:${port}/index.html`;
  for (let tries = 0; !(await fetch(url).catch(() => undefined)); tries++) {
    if (tries > 200) throw new Error("nginx did not start");
    await sleep(25);
  }
  /** The pages served since the last call. */
  const takeServed = () => {
    const served = [...readFileSync(log, "utf8").matchAll(/^\0*200 (\S+)/gm)].map(([, path]) => path);
    truncateSync(log);
    return served;
  };
  await sleep(25);
  takeServed();
  const stop = async () => {
    nginx.kill();
    await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  };
  return { url, takeServed, stop };
}
