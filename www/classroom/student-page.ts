import "../foldlab";
import { FoldQuiz } from "./student";

customElements.define("fold-quiz", FoldQuiz);
