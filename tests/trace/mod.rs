//! `trace`, `impact` and ids in source, on real git repositories.

mod drift;
mod editor;
mod formats;
mod gate;
mod impact;
mod junit;
mod links;
mod repository;
