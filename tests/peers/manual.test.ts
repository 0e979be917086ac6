// The manual's examples that need PyTorch.

import { testExamplesOf } from "../manual/examples";
import { PYTORCH_PAGES } from "../manual/pages";

testExamplesOf(PYTORCH_PAGES);
