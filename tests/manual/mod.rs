//! The manual is true: its commands run, and its generated pages are current.
