import { h, render } from "preact";
import { ErrorBoundary, LocationProvider, lazy, Route, Router } from "preact-iso";

const Berth = lazy(() => import("./berth.js"));

const Home = () =>
  h("main", null, h("h1", null, "Harbour handbook"), h("a", { href: "/berths/1" }, "Start at the first berth"));

const routes = [h(Route, { path: "/", component: Home }), h(Route, { path: "/berths/:id", component: Berth })];

render(
  h(
    LocationProvider,
    null,
    h("header", null, h("a", { href: "/" }, "Contents")),
    h(ErrorBoundary, null, h(Router, null, ...routes)),
    h("footer", null, "Published by the harbour office"),
  ),
  document.getElementById("root"),
);
