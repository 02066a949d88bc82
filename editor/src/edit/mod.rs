//! Changing levels: documents, tools, commands and the open project.

pub mod commands;
pub mod document;
pub mod editor;
pub mod lab;
pub mod settings;
pub mod tools;
pub mod workspace;
