//! The pieces of XML and JSON that a written map and its tileset share.

use serde_json::{Value, json};

pub const XML_DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// A custom property, whose value is a text, a whole number or a flag.
pub type Property = (&'static str, Value);

/// Whether XML can hold `c` at all.
pub fn fits_xml(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        _ => "string",
    }
}

pub fn xml_properties(properties: &[Property], indent: &str) -> String {
    let line = |(name, value): &Property| match value.as_str() {
        None => format!("{indent} <property name=\"{name}\" type=\"{}\" value=\"{value}\"/>\n", type_name(value)),
        Some(text) => {
            let text = quick_xml::escape::escape(text.replace(|c| !fits_xml(c), ""));
            // A reader would turn these three into spaces.
            let text = text.replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
            format!("{indent} <property name=\"{name}\" value=\"{text}\"/>\n")
        }
    };
    format!("{indent}<properties>\n{}{indent}</properties>\n", properties.iter().map(line).collect::<String>())
}

pub fn json_properties(properties: &[Property]) -> Value {
    properties.iter().map(|(name, value)| json!({ "name": name, "type": type_name(value), "value": value })).collect()
}
