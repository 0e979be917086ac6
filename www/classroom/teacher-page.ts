import "../foldlab";
import { FoldHandOut } from "./hand-out";
import { FoldMarking } from "./marking";
import { FoldTeach } from "./teacher";

customElements.define("fold-hand-out", FoldHandOut);
customElements.define("fold-marking", FoldMarking);
customElements.define("fold-teach", FoldTeach);
