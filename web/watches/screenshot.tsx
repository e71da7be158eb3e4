import type { JSX } from "preact";
import { request } from "../api/client.ts";
import { useLoad } from "../api/use-load.ts";
import { DownloadButton } from "../ui/download-button.tsx";
import { Await } from "../ui/notice.tsx";

const OPERATION = "GET /api/watches/{watch}/history/{version}/screenshot";

function draw(canvas: HTMLCanvasElement | null, picture: ImageBitmap): void {
  canvas?.getContext("2d")?.drawImage(picture, 0, 0);
}

/** How a version looked. An image's own request would not carry the token, so it is drawn. */
export function Screenshot({ params }: { params: { watch: string; version: string } }): JSX.Element {
  const loaded = useLoad(params, async (signal) =>
    createImageBitmap(await (await request(OPERATION, { params, signal })).blob()),
  );
  return (
    <>
      <div class="row apart">
        <h4 class="hint">How it looked, without its pictures</h4>
        <DownloadButton
          label="Save the screenshot"
          fileName={`${params.watch}.jpg`}
          operation={OPERATION}
          call={{ params }}
        />
      </div>
      <Await loaded={loaded}>
        {(picture) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keys must be able to do too
          <section class="screenshot" aria-label="Screenshot" tabIndex={0}>
            <canvas ref={(canvas) => draw(canvas, picture)} width={picture.width} height={picture.height} />
          </section>
        )}
      </Await>
    </>
  );
}
