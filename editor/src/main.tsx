import { render } from "preact";

import "./style.css";
import "./figure.css";
import { resume } from "./model/storage";
import { App } from "./view/App";
import { sample } from "./view/useWork";

void resume(sample).then((first) => render(<App first={first} />, document.body));
