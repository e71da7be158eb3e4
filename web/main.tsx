import "./styles/theme.css";
import "./styles/type.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/data.css";
import { render } from "preact";
import { App } from "./app/app.tsx";
import { offerSearchEngine } from "./app/open-search.ts";
import { signInFromLinks } from "./app/session.ts";
import { applyTheme } from "./app/theme.ts";

applyTheme();
signInFromLinks();
offerSearchEngine();
render(<App />, document.body);
