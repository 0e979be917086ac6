//! The settings language: a small part of Python, parsed and never run. Knows nothing of the data.
