import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { useLoad } from "../api/use-load.ts";
import { Empty } from "../ui/empty.tsx";
import { Problem } from "../ui/notice.tsx";
import { Page } from "../ui/page.tsx";
import { address, type ViewProps } from "./address.ts";
import { useStore } from "./store.ts";

type View = ComponentType<ViewProps>;

/** Each view is fetched when first opened. */
const VIEWS: Record<string, () => Promise<View>> = {
  "": async () => (await import("../home/home-view.tsx")).HomeView,
  search: async () => (await import("../search/search-view.tsx")).SearchView,
  "search/:name": async () => (await import("../search/search-view.tsx")).SearchView,
  "search/:name/copy": async () => (await import("../search/copy-view.tsx")).CopyView,
  "portal/:name": async () => (await import("../search/portal-view.tsx")).PortalView,
  topics: async () => (await import("../topics/list-view.tsx")).TopicListView,
  "topics/:name": async () => (await import("../topics/crawl-view.tsx")).CrawlView,
  "topics/:name/edit": async () => (await import("../topics/edit-view.tsx")).EditTopicView,
  "topics/:name/review": async () => (await import("../topics/review-view.tsx")).ReviewView,
  "topics/:name/saved": async () => (await import("../topics/saved-view.tsx")).SavedSearchesView,
  "topics/:name/share": async () => (await import("../topics/share-view.tsx")).ShareView,
  "new-topic": async () => (await import("../topics/edit-view.tsx")).NewTopicView,
  rate: async () => (await import("../rate/rate-view.tsx")).RateView,
  watches: async () => (await import("../watches/list-view.tsx")).WatchListView,
  "watches/:name": async () => (await import("../watches/watch-view.tsx")).WatchView,
  "watches/:name/edit": async () => (await import("../watches/edit-view.tsx")).EditWatchView,
  "import-watches": async () => (await import("../watches/import-view.tsx")).ImportView,
  "new-watch": async () => (await import("../watches/edit-view.tsx")).NewWatchView,
  prices: async () => (await import("../prices/list-view.tsx")).PriceListView,
  "prices/:name": async () => (await import("../prices/price-view.tsx")).PriceView,
  "prices/:name/edit": async () => (await import("../prices/edit-view.tsx")).EditPriceView,
  "new-price": async () => (await import("../prices/edit-view.tsx")).NewPriceView,
  alerts: async () => (await import("../alerts/alerts-view.tsx")).AlertsView,
  settings: async () => (await import("../settings/settings-view.tsx")).SettingsView,
};

function NotFound(): JSX.Element {
  return (
    <Page title="Nothing is here">
      <Empty title="This address names no view" next={<a href="#/">Go to the home view</a>}>
        The link may have been cut short.
      </Empty>
    </Page>
  );
}

const NOT_LOADED = new Error("This view could not be shown. Vortal may have been upgraded or stopped.");

function Boundary({ View, ...props }: ViewProps & { View: View }): JSX.Element {
  const [crash] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    scrollTo(0, 0);
    // So that a screen reader starts at the new view, unless the view has put the focus somewhere.
    const main = document.querySelector("main")!;
    if (!main.contains(document.activeElement)) main.focus({ preventScroll: true });
  }, []);
  return crash ? <Problem error={NOT_LOADED} retry={() => location.reload()} /> : <View {...props} />;
}

export function CurrentView(): JSX.Element | null {
  const { path, query } = useStore(address);
  const pattern = path.map((part, place) => (place === 1 ? ":name" : part)).join("/");
  const { data, error, pending } = useLoad([pattern], async () => ({
    View: Object.hasOwn(VIEWS, pattern) ? await VIEWS[pattern]!() : NotFound,
  }));
  if (pending) return null;
  if (error) return <Problem error={NOT_LOADED} retry={() => location.reload()} />;
  return <Boundary key={path.join("/")} View={data!.View} name={path[1] ?? ""} query={query} />;
}
