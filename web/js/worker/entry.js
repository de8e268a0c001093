// The worker's script. The order matters: ours is in place before PyScript's runs.

import "./listen.js";
// PyScript keeps a cache of packages in IndexedDB, which sandboxes deny. Ours stays empty.
import "../../vendor/fake-indexeddb/auto/index.js";
import "../../vendor/pyscript/worker.js";
