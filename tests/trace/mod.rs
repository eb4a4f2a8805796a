//! `trace` and `impact`, on real git repositories.

mod drift;
mod formats;
mod gate;
mod impact;
mod junit;
mod links;
mod repository;
