// The run-time of a single file or a SCORM package: all of foldlab in one script, which asks no site for anything.

import "./prepare";
import "../../foldlab";
import "./styles.css";
