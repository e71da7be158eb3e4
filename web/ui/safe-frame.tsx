import "./safe-frame.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  title: string;
  html: string;
  /** Called with the page once it is shown. */
  onShown?(page: Document): void;
  /** Laid over the page, and scrolled with it. */
  children?: ComponentChildren;
}

/** The frame is as large as the page and its holder scrolls, so that what lies over it scrolls too. */
function fit({ style, contentDocument }: HTMLIFrameElement): void {
  const page = contentDocument?.documentElement;
  if (!page) return;
  style.width = style.height = "";
  style.width = `${page.scrollWidth}px`;
  style.height = `${page.scrollHeight}px`;
}

/**
 * A fetched page. The server has already taken out its scripts and addresses; should any be left, the sandbox
 * runs no script and the policy of frame.html allows no request.
 */
export function SafeFrame({ title, html, onShown, children }: Props): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const element = frame.current!;
    const page = element.contentDocument;
    if (!ready || !page) return;
    // Written whole, since a page's doctype decides how its elements nest.
    page.open();
    page.write(html);
    page.close();
    for (const anchor of page.querySelectorAll("[href]")) anchor.removeAttribute("href");
    fit(element);
    onShown?.(page);
  }, [html, ready]);
  useEffect(() => {
    const refit = (): void => fit(frame.current!);
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, []);
  return (
    <section class="safe-frame" aria-label={title} tabIndex={children ? undefined : 0}>
      <div>
        <iframe
          ref={frame}
          title={title}
          src="frame.html"
          sandbox="allow-same-origin"
          inert={!!children}
          onLoad={() => setReady(true)}
        />
        {children}
      </div>
    </section>
  );
}
