//! Finds the JSON object in a text, which may be a script or a pasted block of code.

use super::messages::fault_at;
use anyhow::Result;
use serde::de::DeserializeSeed;
use serde_json::value::RawValue;

/// The object's text and all that follows it.
fn object(text: &str) -> &str {
    // Tiled's JavaScript export passes the map to a function, after its name.
    let call = if text.trim_start().starts_with('{') { 0 } else { text.find("})(").unwrap_or(0) };
    &text[text[call..].find('{').map_or(0, |start| call + start)..]
}

/// Reads the object with `seed`. An error has its line and column in `text`.
pub fn read<'a, S: DeserializeSeed<'a>>(text: &'a str, seed: S) -> Result<S::Value> {
    read_from(text, object(text), seed)
}

/// Reads the value at the start of `object`, which is the end of `text`.
fn read_from<'a, S: DeserializeSeed<'a>>(text: &str, object: &'a str, seed: S) -> Result<S::Value> {
    seed.deserialize(&mut serde_json::Deserializer::from_str(object)).map_err(|error| {
        let lines_before = text[..text.len() - object.len()].matches('\n').count();
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = if error.is_data() { cause.to_owned() } else { format!("this is not valid JSON: {cause}") };
        fault_at(lines_before + error.line(), error.column().max(1), &cause)
    })
}

pub fn parse<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    read(text, std::marker::PhantomData)
}

/// Like [`parse`], but the value may be an array too.
pub fn parse_any<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T> {
    read_from(text, &text[text.find(['{', '[']).unwrap_or(0)..], std::marker::PhantomData)
}

/// A value of any type as text, unless it is null. The items of a list are parted by commas.
pub fn text_of(value: &RawValue) -> Option<String> {
    let json = value.get();
    (json != "null").then(|| serde_json::from_str(json).unwrap_or_else(|_| json.replace(['[', ']', '"'], "")))
}
