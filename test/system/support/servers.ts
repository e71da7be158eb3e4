import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort } from "../../support/free-port.ts";
import { temporaryFolder } from "../../support/vortal.ts";

/** Runs a server until the test ends, and waits for its port. */
async function run(command: string, args: string[], port: number) {
  const server = spawn(command, args, { stdio: "ignore" });
  await once(server, "spawn");
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGKILL");
    await exited;
  });
  const answers = async () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy().destroyed,
      () => false,
    );
  };
  await expect.poll(answers, { timeout: 20_000 }).toBe(true);
}

/** A tinyproxy that wants this `user:password`. It connects onward from 127.0.0.9, so that a site can tell. */
export async function serveProxy(login: string) {
  const [port, config] = [await freePort(), join(temporaryFolder(), "tinyproxy.conf")];
  writeFileSync(
    config,
    `Port ${port}\nListen 127.0.0.1\nBind 127.0.0.9\nTimeout 60\nBasicAuth ${login.replace(":", " ")}\n`,
  );
  await run("tinyproxy", ["-d", "-c", config], port);
  return { url: `http://${login}@127.0.0.1:${port}`, shown: `http://127.0.0.1:${port}/`, from: "127.0.0.9" };
}

export interface Certificate {
  pem: string;
  key: string;
}

/** Makes an authority's certificate or, with `host`, a server's. With no `issuer` it signs itself. */
export function certify(
  name: string,
  { issuer, issuerUrl, host }: { issuer?: Certificate; issuerUrl?: string; host?: string } = {},
) {
  const [pem, key] = ["pem", "key"].map((ending) => join(temporaryFolder(), `${name}.${ending}`));
  const extensions = [
    `basicConstraints=critical,CA:${host ? "FALSE" : "TRUE"}`,
    host && `subjectAltName=IP:${host}`,
    issuerUrl && `authorityInfoAccess=caIssuers;URI:${issuerUrl}`,
  ].flatMap((extension) => (extension ? ["-addext", extension] : []));
  const signing = issuer ? ["-CA", issuer.pem, "-CAkey", issuer.key] : [];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" ");
  execFileSync(
    "openssl",
    [...request, "-subj", `/CN=${name}`, "-keyout", key, "-out", pem, ...signing, ...extensions],
    { stdio: "pipe" },
  );
  return { pem, key };
}

/** An nginx that offers HTTP/2 over TLS, and sends its own certificate with no chain. */
export async function serveTls({ pem, key }: Certificate, locations: string) {
  const [port, folder] = [await freePort(), temporaryFolder()];
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events {}
     http { ${temporaries.join(" ")} log_format seen '$remote_addr $server_protocol'; access_log ${folder}/log seen;
       default_type text/html; gzip on; keepalive_requests 40;
       server { listen 127.0.0.1:${port} ssl http2; ssl_certificate ${pem}; ssl_certificate_key ${key}; ${locations} } }`,
  );
  await run("nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")], port);
  /** Each client's address and protocol, once. */
  const clients = () => [...new Set(readFileSync(join(folder, "log"), "utf8").split("\n").filter(Boolean))];
  return { url: `https://127.0.0.1:${port}`, clients };
}

/** A PgBouncer that lends its one connection for a transaction at a time, and wants TLS, as hosted databases do. */
export async function servePooler(database: string, { pem, key }: Certificate) {
  const [port, folder] = [await freePort(), temporaryFolder()];
  const { hostname, port: databasePort, username } = new URL(database);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    `[databases]\npostgres = host=${hostname} port=${databasePort} user=${username}\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any
pool_mode = transaction\ndefault_pool_size = 1
client_tls_sslmode = require\nclient_tls_cert_file = ${pem}\nclient_tls_key_file = ${key}\n`,
  );
  // It refuses to run as root.
  execFileSync("chmod", ["-R", "a+rX", folder, dirname(pem), dirname(key)]);
  await run(
    "/usr/sbin/pgbouncer",
    [...(process.getuid?.() === 0 ? ["-u", "nobody"] : []), join(folder, "pgbouncer.ini")],
    port,
  );
  return `postgres://${username}@127.0.0.1:${port}/postgres`;
}
