// What every page does. A page with more to do has a module of its own in pages/.

import "./forms.js";
import "./wipe.js";
import { followLiveParts, localiseTimes } from "./patch.js";

localiseTimes(document);
followLiveParts();
