import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import tls from "node:tls";

/** Public chains have one or two. */
const MAX_INTERMEDIATES = 3;

/** What OpenSSL says when a chain stops short of a root that is trusted. */
export const isChainIncomplete = (error: unknown): boolean =>
  /^UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT(_LOCALLY)?)$/.test((error as { code?: string }).code ?? "");

export const INCOMPLETE_CHAIN =
  "its certificate cannot be verified: the server omits an intermediate certificate, or its authority is not trusted. " +
  "Ask its owner to send the full chain, or name a file with the missing certificates in NODE_EXTRA_CA_CERTS";

async function trustedRoots(): Promise<string[]> {
  // Node 20 cannot list the extra ones.
  const { getCACertificates } = tls as { getCACertificates?(): string[] };
  if (getCACertificates) return getCACertificates();
  const extra = await readFile(process.env.NODE_EXTRA_CA_CERTS ?? "", "utf8").catch(() => []);
  return tls.rootCertificates.concat(extra);
}

/**
 * Downloads the intermediate certificates that a server left out, from where each certificate says that its issuer's
 * is (RFC 5280, 4.2.2.1). The context that has them still wants a chain that ends in a trusted root.
 */
export async function contextCompleting(
  leaf: X509Certificate,
  download: (url: URL) => Promise<Buffer>,
): Promise<tls.SecureContext | undefined> {
  const intermediates: X509Certificate[] = [];
  for (let last = leaf; intermediates.length < MAX_INTERMEDIATES; ) {
    const address = URL.parse(/^CA Issuers - URI:(http:\S+)/m.exec(last.infoAccess ?? "")?.[1] ?? "");
    const issuer =
      address &&
      (await download(address)
        .then((bytes) => new X509Certificate(bytes))
        .catch(() => undefined));
    // One that issued itself would be trusted as a root, so it is never taken.
    if (!issuer || issuer.subject === issuer.issuer || issuer.checkIssued(issuer) || issuer.verify(issuer.publicKey))
      break;
    intermediates.push(issuer);
    last = issuer;
  }
  if (intermediates.length === 0) return undefined;
  return tls.createSecureContext({ ca: [...(await trustedRoots()), ...intermediates.map(String)] });
}
