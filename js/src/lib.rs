//! The library in WebAssembly. JavaScript makes an instance for each engine and each file of games, and one for all
//! its `Game`s.
//!
//! `build.sh` has Binaryen's Asyncify rewrite the code, so that it can leave where it must wait for JavaScript, and come
//! back to the same place.

mod engine;
mod games;
mod outside;
mod pgn;
mod variants;
