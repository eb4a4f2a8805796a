//! `trace` and `impact`, on real git repositories.
