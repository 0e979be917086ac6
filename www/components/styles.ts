// The style sheets that live inside the elements, where a host page's rules cannot reach.

import { type CSSResult, unsafeCSS } from "lit";
import controls from "../styles/controls.css?inline";
import figures from "../styles/figures.css?inline";
import tokens from "../styles/tokens.css?inline";

export const sharedStyles: CSSResult[] = [tokens, controls, figures].map(unsafeCSS);
