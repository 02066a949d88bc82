//! The window, driven as a designer drives it: by accessible names, keys and places on the map.

mod assets;
mod driver;
mod editing;
mod exports;
mod files;
mod game;
mod hosting;
mod imports;
mod journey;
mod lab;
mod playing;
mod project;
mod safety;
mod surprises;
mod timeline;
